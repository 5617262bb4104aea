add_library(swarmseg_core STATIC
    base/buffer.cpp
    image/color.cpp
    image/mask_reader.cpp
    image/photo.cpp
    image/photo_reader.cpp
    image/srgb_conversion.cpp
    table/number_style.cpp
    table/scatter.cpp
    table/sheet.cpp
    table/table_reader.cpp
    table/text_file.cpp
    kernels/assign_points.cpp
    kernels/label_pixels.cpp
    kernels/pixel_features.cpp
    kernels/point_set.cpp
    features/cells.cpp
    features/photo_summaries.cpp
    features/pixel_sample.cpp
    optimizers/acde.cpp
    optimizers/aco.cpp
    optimizers/agent.cpp
    optimizers/algorithm.cpp
    optimizers/ant_world.cpp
    optimizers/api.cpp
    optimizers/bat.cpp
    optimizers/cuckoo.cpp
    optimizers/dcpso.cpp
    optimizers/encoding.cpp
    optimizers/firefly.cpp
    optimizers/gcuk.cpp
    optimizers/kmeans.cpp
    optimizers/mpaca.cpp
    optimizers/parameters.cpp
    optimizers/registry.cpp
    optimizers/search.cpp
    optimizers/seeding.cpp
    optimizers/swap.cpp
    optimizers/swarm.cpp
    optimizers/validity_index.cpp
    optimizers/ward.cpp
    segmentation/choose_k.cpp
    segmentation/class_map.cpp
    segmentation/clustering.cpp
    segmentation/photo_data.cpp
    segmentation/pins.cpp
    segmentation/run.cpp
    segmentation/segmentation.cpp
    segmentation/settings.cpp
    segmentation/table_data.cpp
    classes/class_edits.cpp
    classes/recipe.cpp
    metrics/assignment_problem.cpp
    metrics/overlap.cpp
    metrics/validity.cpp
    render/renderer.cpp
    comparison/charts.cpp
    comparison/comparison.cpp
    comparison/measures.cpp
    comparison/naming.cpp
    comparison/race.cpp
    study/report.cpp
    study/statistics.cpp
    study/study.cpp
    study/study_case.cpp
    study/study_charts.cpp
    study/study_runner.cpp
    study/verdicts.cpp
    batch/fit.cpp
    io/batch.cpp
    io/class_files.cpp
    io/comparison_files.cpp
    io/csv_writer.cpp
    io/drawing.cpp
    io/output_file.cpp
    io/photo_list.cpp
    io/pictures.cpp
    io/png_writer.cpp
    io/recipe_file.cpp
    io/report_files.cpp
    io/run_json.cpp
    io/runs_csv.cpp
    io/settings_json.cpp
    io/study_folder.cpp
    io/study_json.cpp
)
target_include_directories(swarmseg_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(swarmseg_core
    PUBLIC Eigen3::Eigen PkgConfig::Highway Qt6::Gui TBB::tbb
    PRIVATE Boost::headers ${CSV_LIBRARY} PkgConfig::Spng PkgConfig::Vips Qt6::Svg
)
target_compile_definitions(swarmseg_core PRIVATE SWARMSEG_VIPS_LIBDIR="${VIPS_LIBDIR}")
# Highway includes each of these in itself, once for each instruction set.
set_source_files_properties(kernels/assign_points.cpp kernels/label_pixels.cpp kernels/pixel_features.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
)
# The kernels keep vectors in arrays, which those of unknown size do not allow.
target_compile_definitions(swarmseg_core PUBLIC
    "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)"
)
