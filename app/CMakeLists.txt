add_compile_options(${SWARMSEG_LIGHT_OPTIMISATION})

add_executable(swarmseg main.cpp)
target_link_libraries(swarmseg PRIVATE swarmseg_ui)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(swarmseg-cli ${sources})
target_link_libraries(swarmseg-cli PRIVATE swarmseg_plots CLI11::CLI11)
