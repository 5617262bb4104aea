add_executable(swarmseg main.cpp)
target_link_libraries(swarmseg PRIVATE swarmseg_ui)

add_executable(swarmseg-cli
    cli/algorithms.cpp
    cli/apply.cpp
    cli/common_options.cpp
    cli/compare.cpp
    cli/fit.cpp
    cli/main.cpp
    cli/run_text.cpp
    cli/segment.cpp
    cli/study.cpp
    cli/table.cpp
    cli/terminal.cpp
)
target_link_libraries(swarmseg-cli PRIVATE swarmseg_plots CLI11::CLI11)
