# What `cmake --install` and the Debian package hold.
include(GNUInstallDirs)
set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATADIR}/doc/swarmseg) # As the package is spelled.
set(id org.swarmseg.SwarmSeg)

install(TARGETS swarmseg swarmseg-cli)
install(DIRECTORY sample_images datasets examples DESTINATION ${CMAKE_INSTALL_DATADIR}/swarmseg)
install(FILES resources/${id}.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES resources/${id}.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES resources/${id}.mime.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages RENAME ${id}.xml)
install(FILES resources/${id}.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES README.md LICENSE resources/copyright TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# Debian wants these compressed.
add_custom_target(manual ALL)
function(install_gzipped source folder name)
    set(packed ${PROJECT_BINARY_DIR}/${name}.gz)
    add_custom_command(OUTPUT ${packed} DEPENDS ${source} COMMAND gzip -9n < ${PROJECT_SOURCE_DIR}/${source} > ${packed})
    target_sources(manual PRIVATE ${packed})
    install(FILES ${packed} DESTINATION ${folder})
endfunction()
install_gzipped(resources/swarmseg.1 ${CMAKE_INSTALL_MANDIR}/man1 swarmseg.1)
install_gzipped(resources/swarmseg.1 ${CMAKE_INSTALL_MANDIR}/man1 swarmseg-cli.1)
install_gzipped(CHANGELOG.md ${CMAKE_INSTALL_DOCDIR} changelog)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME swarmseg)
set(CPACK_PACKAGE_CONTACT "The SwarmSeg maintainers <maintainers@swarmseg.invalid>" CACHE STRING "Whoever publishes the package sets this")
set(CPACK_PACKAGE_DESCRIPTION "\
Compares K-means with nature-inspired optimizers side by side, cuts out objects,
learns classes from strokes, and measures areas and counts objects over folders
of photos. It has a window and a command line.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Loaded at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, qt6-image-formats-plugins, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS qt6-wayland)
include(CPack)
