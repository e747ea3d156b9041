find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS url)
find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
find_package(absl REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(OpenSSL REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(spdlog REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(pq REQUIRED IMPORTED_TARGET GLOBAL libpq)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(qrcodegen REQUIRED IMPORTED_TARGET qrcodegencpp)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)
find_path(TICKPROOF_D3_DSV dsv.js PATHS /usr/share/nodejs/d3-dsv/src REQUIRED
  DOC "The src folder of d3-dsv")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/server/(cli/main|wasm/[^/]+)\\.cpp$")
set(migration_folder "${CMAKE_CURRENT_SOURCE_DIR}/store/migrations")
file(GLOB migrations CONFIGURE_DEPENDS RELATIVE "${migration_folder}" "${migration_folder}/*.sql")
file(GLOB postgres_migrations CONFIGURE_DEPENDS RELATIVE "${migration_folder}/postgres"
  "${migration_folder}/postgres/*.sql")
set(client_folder "${PROJECT_SOURCE_DIR}/web-client")
file(GLOB_RECURSE client CONFIGURE_DEPENDS RELATIVE "${client_folder}" "${client_folder}/*")
set(wasm_folder "${PROJECT_SOURCE_DIR}/build/wasm")
file(GLOB wasm CONFIGURE_DEPENDS RELATIVE "${wasm_folder}" "${wasm_folder}/tickproof.wasm")

add_library(tickproof_server)
tickproof_add_by_folder(tickproof_server ${sources})
tickproof_embed(tickproof_server migration_files "${migration_folder}" ${migrations})
tickproof_embed(tickproof_server postgres_migration_files "${migration_folder}/postgres"
  ${postgres_migrations})
tickproof_embed(tickproof_server web_client_files "${client_folder}" ${client})
tickproof_embed(tickproof_server wasm_files "${wasm_folder}" ${wasm})
tickproof_embed(tickproof_server d3_dsv_files "${TICKPROOF_D3_DSV}" dsv.js)
target_compile_definitions(tickproof_server PRIVATE TICKPROOF_VERSION="${PROJECT_VERSION}")
target_link_libraries(tickproof_server
  PUBLIC tickproof_protocol Threads::Threads
  PRIVATE Boost::headers Boost::url CLI11::CLI11 OpenSSL::SSL SQLiteCpp spdlog::spdlog
          ZLIB::ZLIB absl::time ICU::i18n ICU::uc PkgConfig::pq PkgConfig::prometheus PkgConfig::qrcodegen
          PkgConfig::sodium)

add_executable(tickproof cli/main.cpp)
target_link_libraries(tickproof PRIVATE tickproof_server)
