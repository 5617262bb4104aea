cmake_minimum_required(VERSION 4.4)
project(SwarmSeg VERSION 0.2.0 DESCRIPTION "Segments photos by clustering their pixels" LANGUAGES CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "GCC 16 or later is needed, not ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

option(SWARMSEG_BENCHMARKS "Build the benchmarks, which need faiss" OFF)
include(CTest)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # There are none, and sources that are scanned cannot share a batch.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Most of the time to compile a source goes into the headers of the libraries, so sources share them in batches.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile sources in batches")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 24 CACHE STRING "Sources in a batch")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(Qt6 6.4 REQUIRED COMPONENTS Gui PrintSupport Svg Widgets)
find_package(Boost REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE) # With a version, Eigen 5 would not accept 3.4, nor 3.4 a range up to 5.
if(Eigen3_VERSION VERSION_LESS 3.4)
    message(FATAL_ERROR "Eigen 3.4 or later is needed, not ${Eigen3_VERSION}.")
endif()
find_package(QCustomPlotQt6 REQUIRED)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy>=1.0.3)
pkg_check_modules(Maxflow REQUIRED IMPORTED_TARGET maxflow)
pkg_check_modules(Isal REQUIRED IMPORTED_TARGET libisal>=2.30)
pkg_check_modules(Vips REQUIRED IMPORTED_TARGET vips-cpp>=8.14 gmodule-no-export-2.0)
pkg_check_modules(Codecs REQUIRED IMPORTED_TARGET libjpeg libtiff-4>=4.5 libwebp libwebpmux minizip zlib)
pkg_get_variable(VIPS_LIBDIR vips libdir)
find_library(CSV_LIBRARY csv REQUIRED)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual)
# Qt's emit macro breaks the headers of oneTBB.
add_compile_definitions(QT_NO_EMIT SWARMSEG_VERSION="${PROJECT_VERSION}")

# Linking the many test programs takes a tenth as long with mold.
find_program(MOLD mold)
if(MOLD AND BUILD_TESTING)
    set(CMAKE_LINKER_TYPE MOLD)
endif()

# No pixel passes through the workflows, the window's code or the options, and they compile far quicker so.
set(SWARMSEG_LIGHT_OPTIMISATION $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize,Fuzz>:-O0>)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
include(cmake/Install.cmake)
