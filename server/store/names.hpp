#pragma once

#include "server/base/name.hpp"
#include "server/store/store.hpp"

/// The keys by which the names of accounts and of entrants are found and told apart.
namespace tickproof::stored {

/// The columns `search_key`, `look` and `lower_look`.
struct NameColumns {
  explicit NameColumns(std::string_view name)
      : search(search_key(name)), like(NameSkeletons::of(name)) {}

  std::string search;
  NameSkeletons like;
};

/// Fills in those columns for a batch of the names that were stored under schema 8, which lacked
/// them. False once none is left.
bool fill_in_name_columns(Transaction& db);

}  // namespace tickproof::stored
