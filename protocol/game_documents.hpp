#pragma once

#include <string>

#include "sim/catalogue.hpp"

/// How a game describes itself to programs, over HTTP and on the command line alike.
namespace tickproof::document {

std::string game(const Listing& listing);
std::string games(const Catalogue& catalogue);

}  // namespace tickproof::document
