#include "sim/core/random.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>
#include <sodium.h>

#include "sim/core/hex.hpp"
#include "sim/core/sha256.hpp"
#include "tests/support/runs.hpp"

namespace tickproof::test {
namespace {

std::string keystream(Random random, std::size_t words) {
  std::vector<std::uint8_t> bytes;
  while (words-- > 0) {
    const std::uint32_t word = random.word();
    for (const unsigned shift : {0U, 8U, 16U, 24U}) {
      bytes.push_back(static_cast<std::uint8_t>(word >> shift));
    }
  }
  return to_hex(bytes);
}

TEST(Random, BlockMatchesRfc8439Section232) {
  const Seed key =
      Seed::from_text("000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f");
  const ChaChaBlock expected{0xe4e7f110, 0x15593bd1, 0x1fdd0f50, 0xc47120a3, 0xc7f4d1c7, 0x0368c033,
                             0x9aaa2204, 0x4e6cd4c3, 0x466482d2, 0x09aa9f07, 0x05d7c214, 0xa2028bd9,
                             0xd19c12b5, 0xb94e16de, 0xe883d0cb, 0x4e3c50a2};
  EXPECT_EQ(chacha20_block(key, 1, {0x09000000, 0x4a000000, 0}), expected);
}

TEST(Random, StreamMatchesRfc8439AppendixA1AcrossTwoBlocks) {
  EXPECT_EQ(keystream(Random(Seed{}, 0), 32),
            "76b8e0ada0f13d90405d6ae55386bd28bdd219b8a08ded1aa836efcc8b770dc7"
            "da41597c5157488d7724e03fb8d84a376a43b8f41518a11cc387b669b2ee6586"
            "9f07e7be5551387a98ba977c732d080dcb0f29a048e3656912c6533e32ee7aed"
            "29b721769ce64e43d57133b074d839d531ed1f28510afb45ace10a1f4b794d6f");
}

TEST(Random, ADrawnSeedIsTheNext32BytesOfTheStream) {
  Random random(Seed::from_text("a"), 3);
  const std::string expected = keystream(random, 9).substr(8);
  random.word();
  EXPECT_EQ(random.seed().hex(), expected);
}

RC_GTEST_PROP(Random, StreamEqualsLibsodiums, (const std::string& text, std::uint32_t stream)) {
  const Seed seed = Seed::from_text(text);
  std::array<std::uint8_t, 12> nonce{};
  for (std::size_t i = 0; i < 4; ++i) nonce[i] = static_cast<std::uint8_t>(stream >> (8 * i));
  std::array<std::uint8_t, 200> expected{};
  crypto_stream_chacha20_ietf(expected.data(), expected.size(), nonce.data(), seed.bytes.data());
  RC_ASSERT(keystream(Random(seed, stream), expected.size() / 4) == to_hex(expected));
}

TEST(Random, BoundedDrawsSkipTheWordsThatWouldBiasThem) {
  // With this bound, a plain remainder would land in the lowest third half of the time.
  constexpr std::uint32_t bound = 3U << 30U;
  Random drawn(Seed::from_text("bias"), 0);
  Random words = drawn;
  for (int i = 0; i < 1000; ++i) {
    std::uint32_t fair = words.word();
    while (fair >= bound) fair = words.word();
    ASSERT_EQ(drawn.below(bound), fair);
  }
  EXPECT_GT(drawn.words_drawn(), 1200);
}

TEST(Sha256, EqualsLibsodiumsAtEveryLengthOverFourBlocks) {
  Random random(Seed::from_text("sha"), 0);
  std::vector<std::uint8_t> message;
  message.reserve(260);
  while (message.size() < 260) {
    std::array<std::uint8_t, 32> expected{};
    crypto_hash_sha256(expected.data(), message.data(), message.size());
    ASSERT_EQ(sha256(message), expected) << message.size() << " bytes";
    message.push_back(static_cast<std::uint8_t>(random.word()));
  }
}

TEST(Seed, HexIsTakenAsItIsAndOtherTextIsHashed) {
  const std::string abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
  EXPECT_EQ(Seed::from_text("abc").hex(), abc);
  EXPECT_EQ(Seed::from_text(abc).hex(), abc);
  EXPECT_EQ(Seed::from_text(std::string(64, 'F')).hex(), std::string(64, 'f'));
  for (const std::string& near :
       {abc.substr(1), abc + "0", "+" + abc.substr(1), "0x" + abc.substr(2)}) {
    EXPECT_FALSE(Seed::from_hex(near)) << near;
  }
}

TEST(Seed, CommitmentIsTheHashOfTheBytesNotOfTheDigits) {
  EXPECT_EQ(Seed{}.commitment(),
            "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925");
}

}  // namespace
}  // namespace tickproof::test
