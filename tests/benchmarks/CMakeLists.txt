find_package(BLAS REQUIRED)
find_package(faiss REQUIRED)
find_package(OpenMP REQUIRED)

find_library(OPENCV_ML NAMES libopencv_ml.a opencv_ml REQUIRED)

add_library(swarmseg_peers STATIC forest.cpp main.cpp peers.cpp)
target_include_directories(swarmseg_peers PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(swarmseg_peers PRIVATE ${OPENCV_ML} faiss BLAS::BLAS OpenMP::OpenMP_CXX)
target_link_libraries(swarmseg_peers PUBLIC swarmseg_workflows)
# Eigen would include omp.h, which clang-tidy lacks unless one version of it replaces the system's.
target_compile_definitions(swarmseg_peers PRIVATE EIGEN_DONT_PARALLELIZE)

file(GLOB sources CONFIGURE_DEPENDS *_benchmark.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE swarmseg_peers swarmseg_test_support)
    set_target_properties(${name} PROPERTIES SWARMSEG_OWN_BLAS ON) # faiss must get OpenBLAS.
endforeach()
