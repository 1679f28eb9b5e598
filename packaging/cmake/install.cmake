include(GNUInstallDirs)

set(desktop "${PROJECT_SOURCE_DIR}/packaging/desktop")
set(icons "${CMAKE_INSTALL_DATADIR}/icons/hicolor")
install(TARGETS cohortex)
# Installed, the program finds its libraries as any other does.
install(CODE "file(RPATH_REMOVE FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}/cohortex\")")
install(FILES "${desktop}/cohortex.desktop" DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES "${desktop}/cohortex.xml" DESTINATION "${CMAKE_INSTALL_DATADIR}/mime/packages")
install(FILES "${desktop}/org.cohortex.cohortex.metainfo.xml" DESTINATION "${CMAKE_INSTALL_DATADIR}/metainfo")
install(FILES resources/icons/cohortex.svg DESTINATION "${icons}/scalable/apps")
install(FILES resources/icons/cohortex.png DESTINATION "${icons}/128x128/apps")
install(FILES "${desktop}/copyright" README.md TYPE DOC)
install(DIRECTORY docs resources/licences TYPE DOC)

# The program writes its own man page. Debian wants that and the changelog compressed, with no time stamp.
set(generated "${PROJECT_BINARY_DIR}/generated")
install(CODE "
    file(MAKE_DIRECTORY [[${generated}]])
    execute_process(COMMAND [[$<TARGET_FILE:cohortex>]] help --format man COMMAND gzip -9n
        OUTPUT_FILE [[${generated}/cohortex.1.gz]] COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND gzip -9n INPUT_FILE [[${PROJECT_SOURCE_DIR}/CHANGELOG.md]]
        OUTPUT_FILE [[${generated}/changelog.gz]] COMMAND_ERROR_IS_FATAL ANY)")
install(FILES "${generated}/cohortex.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${generated}/changelog.gz" TYPE DOC)

set(CPACK_PACKAGE_CONTACT "Cohortex contributors <cohortex@example.org>" CACHE STRING "Who answers for the package")
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DESCRIPTION "\
Cohortex opens a cohort of fMRI connectivity matrices, trains a Siamese graph
network to tell its groups apart, tests it on people whom it has not seen,
and shows the brain's communities in 3D. A command line repeats any of it.
It is for research, not for diagnosis.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1-mesa-dri, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS slurm-client)
include(CPack)
