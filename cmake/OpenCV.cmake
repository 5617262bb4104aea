# Defines swarmseg_opencv: OpenCV's core and imgproc.
#
# The shared libraries load the system's BLAS, which takes longer than segmenting a photo, and OpenBLAS hangs
# under a memory cap. So the archives are linked where they exist, with the reference LAPACK and BLAS that
# they refer to. A program that brings its own sets the property SWARMSEG_OWN_BLAS.
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_CORE_ARCHIVE libopencv_core.a)
find_library(OPENCV_IMGPROC_ARCHIVE libopencv_imgproc.a)
find_file(LAPACK_ARCHIVE lapack/liblapack.a PATHS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
find_file(BLAS_ARCHIVE blas/libblas.a PATHS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
# The system's LAPACK was built by the system's GCC, which need not be the one in use.
file(GLOB system_gcc /usr/lib/gcc/${CMAKE_LIBRARY_ARCHITECTURE}/*)
find_file(FORTRAN_ARCHIVE libgfortran.a PATHS ${system_gcc} ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
find_file(QUADMATH_ARCHIVE libquadmath.a PATHS ${system_gcc} ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})

add_library(swarmseg_opencv INTERFACE)
target_include_directories(swarmseg_opencv SYSTEM INTERFACE ${OPENCV_INCLUDE_DIR})
if(OPENCV_CORE_ARCHIVE AND OPENCV_IMGPROC_ARCHIVE AND LAPACK_ARCHIVE AND BLAS_ARCHIVE AND FORTRAN_ARCHIVE)
    set(algebra ${LAPACK_ARCHIVE} ${BLAS_ARCHIVE} ${FORTRAN_ARCHIVE})
    if(QUADMATH_ARCHIVE)
        list(APPEND algebra ${QUADMATH_ARCHIVE})
    endif()
    target_link_libraries(swarmseg_opencv INTERFACE
        ${OPENCV_IMGPROC_ARCHIVE} ${OPENCV_CORE_ARCHIVE}
        "$<IF:$<BOOL:$<TARGET_PROPERTY:SWARMSEG_OWN_BLAS>>,-llapack;-lblas,${algebra}>"
        TBB::tbb GLX z
    )
    target_link_options(swarmseg_opencv INTERFACE LINKER:--gc-sections)
else()
    find_package(OpenCV REQUIRED COMPONENTS core imgproc)
    target_link_libraries(swarmseg_opencv INTERFACE opencv_imgproc opencv_core)
endif()
