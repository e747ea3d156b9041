#include "server/base/unicode.hpp"

#include <unicode/brkiter.h>
#include <unicode/normalizer2.h>
#include <unicode/translit.h>
#include <unicode/uspoof.h>

#include <memory>
#include <stdexcept>

namespace tickproof::unicode {
namespace {

using icu::UnicodeString;

/// Gives `call(status)`, and throws if that fails. ICU fails these calls only if it lacks its data
/// or memory.
auto checked(const auto& call) {
  UErrorCode status = U_ZERO_ERROR;
  auto result = call(status);
  if (status > U_ZERO_ERROR) throw std::runtime_error(std::string("ICU: ") + u_errorName(status));
  return result;
}

UnicodeString from_utf8(std::string_view text) { return UnicodeString::fromUTF8(text); }

std::string to_utf8(const UnicodeString& text) {
  std::string bytes;
  text.toUTF8String(bytes);
  return bytes;
}

std::u32string points_of(const UnicodeString& text) {
  std::u32string points;
  for (std::int32_t at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
    points.push_back(static_cast<char32_t>(text.char32At(at)));
  }
  return points;
}

}  // namespace

std::u32string decoded(std::string_view text) { return points_of(from_utf8(text)); }

std::string encoded(std::u32string_view points) {
  UnicodeString text;
  for (const char32_t point : points) text.append(static_cast<UChar32>(point));
  return to_utf8(text);
}

std::string normalised(std::string_view text, Form form) {
  // ICU makes each once by itself, but behind a lock that ThreadSanitizer cannot see.
  static const auto* const nfc =
      checked([](UErrorCode& status) { return icu::Normalizer2::getNFCInstance(status); });
  static const auto* const nfkc =
      checked([](UErrorCode& status) { return icu::Normalizer2::getNFKCInstance(status); });
  static const auto* const folding =
      checked([](UErrorCode& status) { return icu::Normalizer2::getNFKCCasefoldInstance(status); });
  const icu::Normalizer2* normaliser = folding;
  if (form == Form::nfc) normaliser = nfc;
  if (form == Form::nfkc) normaliser = nfkc;
  return to_utf8(
      checked([&](UErrorCode& status) { return normaliser->normalize(from_utf8(text), status); }));
}

std::string skeleton(std::string_view text) {
  static const icu::LocalUSpoofCheckerPointer checker(
      checked([](UErrorCode& status) { return uspoof_open(&status); }));
  return to_utf8(checked([&](UErrorCode& status) {
    UnicodeString shape;
    uspoof_getSkeletonUnicodeString(checker.getAlias(), 0, from_utf8(text), shape, &status);
    return shape;
  }));
}

std::string unaccented(std::string_view text) {
  // A transliterator holds state while it works, so each thread has its own.
  thread_local const std::unique_ptr<icu::Transliterator> rules(checked([](UErrorCode& status) {
    return icu::Transliterator::createInstance("NFD; [:Mn:] Remove; Latin-ASCII", UTRANS_FORWARD,
                                               status);
  }));
  UnicodeString plain = from_utf8(text);
  rules->transliterate(plain);
  return to_utf8(
      plain.findAndReplace(u"'", u"").findAndReplace(u"`", u"").findAndReplace(u"-", u" "));
}

std::vector<std::u32string> graphemes(std::string_view text) {
  thread_local const std::unique_ptr<icu::BreakIterator> breaks(checked([](UErrorCode& status) {
    return icu::BreakIterator::createCharacterInstance(icu::Locale::getRoot(), status);
  }));
  const UnicodeString whole = from_utf8(text);
  breaks->setText(whole);
  std::vector<std::u32string> found;
  for (std::int32_t start = breaks->first(); breaks->next() != icu::BreakIterator::DONE;) {
    found.push_back(points_of(whole.tempSubStringBetween(start, breaks->current())));
    start = breaks->current();
  }
  return found;
}

}  // namespace tickproof::unicode
