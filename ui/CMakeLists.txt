set(CMAKE_AUTOMOC ON)
add_compile_options(${SWARMSEG_LIGHT_OPTIMISATION})

# Apart from the rest, because the command line draws plots too.
file(GLOB plots CONFIGURE_DEPENDS plots/*.cpp)
add_library(swarmseg_plots STATIC ${plots})
target_include_directories(swarmseg_plots PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(swarmseg_plots PUBLIC swarmseg_workflows Qt6::Widgets PRIVATE QCustomPlotQt6 Qt6::PrintSupport)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${plots})
add_library(swarmseg_ui STATIC ${sources} document/view_state.h)
target_link_libraries(swarmseg_ui PUBLIC swarmseg_plots PRIVATE Qt6::Svg)

# In a batch with our sources, moc's code would be linted with them.
set_source_files_properties(
    ${CMAKE_CURRENT_BINARY_DIR}/swarmseg_plots_autogen/mocs_compilation.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/swarmseg_ui_autogen/mocs_compilation.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*.svg ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(swarmseg_ui icons BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${icons})

file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/pictures/*)
qt_add_resources(swarmseg_ui manual BASE ${PROJECT_SOURCE_DIR} PREFIX / FILES ${manual})

# The window finds its samples beside itself when it is not installed.
file(COPY ${PROJECT_SOURCE_DIR}/sample_images DESTINATION ${PROJECT_BINARY_DIR})
