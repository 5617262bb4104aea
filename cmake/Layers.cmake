# add_layer(NAME) makes core/NAME the library swarmseg_NAME. Its headers can be reached only through a link in
# the build folder that the library passes on, so a layer cannot include one that it does not link.
function(add_layer name)
    set(folder ${PROJECT_SOURCE_DIR}/core/${name})
    set(headers ${PROJECT_BINARY_DIR}/layers/${name})
    file(MAKE_DIRECTORY ${headers}/core)
    file(CREATE_LINK ${folder} ${headers}/core/${name} SYMBOLIC)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_library(swarmseg_${name} STATIC ${sources})
    target_include_directories(swarmseg_${name} PUBLIC ${headers})
endfunction()
