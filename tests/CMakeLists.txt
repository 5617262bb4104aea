find_package(Qt6 REQUIRED COMPONENTS Test)
add_compile_options(${SWARMSEG_LIGHT_OPTIMISATION})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
file(COPY ${PROJECT_SOURCE_DIR}/sample_images DESTINATION ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(swarmseg_test_support STATIC ${support})
target_link_libraries(swarmseg_test_support PUBLIC swarmseg_ui Qt6::Svg Qt6::Test PkgConfig::Codecs)
target_compile_definitions(swarmseg_test_support PUBLIC
    SWARMSEG_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    SWARMSEG_CLI="$<TARGET_FILE:swarmseg-cli>"
)

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
set(SWARMSEG_TESTS "" CACHE STRING "A pattern for the only test programs to build, without \"_test\"")
if(SWARMSEG_TESTS)
    list(FILTER sources INCLUDE REGEX "/(${SWARMSEG_TESTS})_test\\.cpp$")
endif()
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE swarmseg_test_support)
    set_target_properties(${name} PROPERTIES AUTOMOC ON UNITY_BUILD OFF)
    # Most of the time to compile a test goes into these headers, so the first compiles them for all.
    if(first_test AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
        target_precompile_headers(${name} REUSE_FROM ${first_test})
    else()
        set(first_test ${name})
        target_precompile_headers(${name} PRIVATE <QTest> support/fixtures.h)
    endif()
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 600)
endforeach()

# C++ lets a name be defined twice in silence, as long as no source sees both. This program includes every
# header and links every object, so it does not build then. scripts/lint covers the types of single sources.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/core/*.h ${PROJECT_SOURCE_DIR}/ui/*.h ${PROJECT_SOURCE_DIR}/app/*.h support/*.h
)
list(FILTER headers EXCLUDE REGEX "-inl\\.h$") # Highway includes these several times by design.
list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"\n")
list(JOIN headers "" includes)
file(CONFIGURE OUTPUT every_header.cpp CONTENT "${includes}int main() {}\n")
add_executable(one_definition ${CMAKE_CURRENT_BINARY_DIR}/every_header.cpp)
set(libraries swarmseg_engine swarmseg_formats swarmseg_workflows swarmseg_plots swarmseg_ui)
list(TRANSFORM libraries REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
target_sources(one_definition PRIVATE ${objects})
target_link_libraries(one_definition PRIVATE ${libraries} PkgConfig::Codecs PkgConfig::Vips)
target_compile_definitions(one_definition PRIVATE QT_NO_KEYWORDS)
set_target_properties(one_definition PROPERTIES EXCLUDE_FROM_ALL $<CONFIG:Sanitize>)

# Always compiled, so that it is linted and cannot rot; linked only by the fuzz preset.
add_library(readers_fuzzer_entry OBJECT fuzz/readers_fuzzer.cpp)
target_link_libraries(readers_fuzzer_entry PUBLIC swarmseg_test_support)
if(CMAKE_BUILD_TYPE STREQUAL Fuzz)
    add_executable(readers_fuzzer)
    target_link_libraries(readers_fuzzer PRIVATE readers_fuzzer_entry -fsanitize=fuzzer)
endif()

if(SWARMSEG_BENCHMARKS)
    add_subdirectory(benchmarks)
endif()
