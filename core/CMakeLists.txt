include(${PROJECT_SOURCE_DIR}/cmake/Layers.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/OpenCV.cmake)

# Images in memory and all that is computed on them. No Qt and no files.
add_layer(engine)
target_link_libraries(swarmseg_engine
    PUBLIC Eigen3::Eigen PkgConfig::Highway TBB::tbb swarmseg_opencv
    PRIVATE PkgConfig::Maxflow
)
# Highway includes each of these in itself, once for each instruction set.
set_source_files_properties(
    engine/kernels/assign_points.cpp engine/kernels/color_kernels.cpp engine/kernels/label_pixels.cpp
    engine/kernels/network_kernels.cpp engine/kernels/similarity_sums.cpp engine/kernels/vote.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
)
# The kernels keep vectors in arrays, which those of unknown size do not allow.
target_compile_definitions(swarmseg_engine PUBLIC
    "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)"
)

# Each format's reader beside its writer.
add_layer(formats)
target_link_libraries(swarmseg_formats
    PUBLIC swarmseg_engine Qt6::Gui
    PRIVATE ${CSV_LIBRARY} PkgConfig::Codecs PkgConfig::Isal PkgConfig::Vips Qt6::Svg
)
target_compile_definitions(swarmseg_formats PRIVATE
    SWARMSEG_VIPS_LIBDIR="${VIPS_LIBDIR}"
    QT_NO_KEYWORDS # GLib has a field named "signals".
)

# Projects, comparisons, exports, batches and studies.
add_layer(workflows)
target_link_libraries(swarmseg_workflows PUBLIC swarmseg_formats PRIVATE Boost::headers)
target_compile_options(swarmseg_workflows PRIVATE ${SWARMSEG_LIGHT_OPTIMISATION})
