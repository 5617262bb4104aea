# What `cmake --install` and the Debian package hold.
set(CMAKE_INSTALL_DOCDIR share/doc/swarmseg CACHE PATH "Documentation")
include(GNUInstallDirs)
set(id org.swarmseg.SwarmSeg)

install(TARGETS swarmseg swarmseg-cli)
install(DIRECTORY sample_images datasets DESTINATION ${CMAKE_INSTALL_DATADIR}/swarmseg)
install(FILES resources/${id}.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES resources/${id}.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES resources/${id}.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES README.md CHANGELOG.md LICENSE resources/copyright TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(manual ${PROJECT_BINARY_DIR}/swarmseg.1.gz)
add_custom_command(OUTPUT ${manual} DEPENDS resources/swarmseg.1
    COMMAND gzip -9n < ${PROJECT_SOURCE_DIR}/resources/swarmseg.1 > ${manual}
)
add_custom_target(manual ALL DEPENDS ${manual})
foreach(program swarmseg swarmseg-cli)
    install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME ${program}.1.gz)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME swarmseg)
set(CPACK_PACKAGE_CONTACT "The SwarmSeg maintainers" CACHE STRING "Who makes the package")
set(CPACK_PACKAGE_DESCRIPTION "\
Compares K-means with nature-inspired optimizers side by side, merges classes
into regions, and measures their areas over folders of photos. It has a window
and a command line.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Loaded at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, qt6-image-formats-plugins, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS qt6-wayland)
include(CPack)
