set(CMAKE_AUTOMOC ON)

# Apart from the rest, because the command line draws plots too.
add_library(swarmseg_plots STATIC
    plots/chart_plotter.cpp
    plots/chart_view.cpp
    plots/comparison_plots.cpp
)
target_link_libraries(swarmseg_plots PUBLIC swarmseg_core Qt6::Widgets PRIVATE QCustomPlotQt6 Qt6::PrintSupport)

add_library(swarmseg_ui STATIC
    widgets/banner.cpp
    widgets/file_dialogs.cpp
    widgets/grid_model.cpp
    widgets/grid_view.cpp
    widgets/theme.cpp
    document/document.cpp
    document/editor.cpp
    document/jobs.cpp
    document/live_race.cpp
    document/preferences.cpp
    document/run_list.cpp
    canvas/camera.cpp
    canvas/canvas.cpp
    canvas/inspector.cpp
    canvas/layer.cpp
    canvas/pane.cpp
    canvas/pane_grid.cpp
    canvas/picker.cpp
    panels/choose_k_panel.cpp
    panels/class_panel.cpp
    panels/parameter_form.cpp
    panels/plot_panel.cpp
    panels/report_view.cpp
    panels/run_table.cpp
    panels/settings_panel.cpp
    panels/status_line.cpp
    panels/study_form.cpp
    panels/table_form.cpp
    commands/class_commands.cpp
    commands/export_commands.cpp
    commands/exporter.cpp
    commands/open_commands.cpp
    commands/recipe_commands.cpp
    commands/run_commands.cpp
    commands/truth_commands.cpp
    commands/view_commands.cpp
    pages/batch_page.cpp
    pages/segment_page.cpp
    pages/study_page.cpp
    pages/welcome_page.cpp
    main_window.cpp
)
target_sources(swarmseg_ui PRIVATE document/view_state.h)
target_link_libraries(swarmseg_ui PUBLIC swarmseg_plots PRIVATE Qt6::Svg)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*.svg ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(swarmseg_ui icons BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${icons})

# The window finds its samples beside itself when it is not installed.
file(COPY ${PROJECT_SOURCE_DIR}/sample_images DESTINATION ${PROJECT_BINARY_DIR})
