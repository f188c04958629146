include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# include/thrand/detail is a link in the source tree, and a folder once installed.
install(DIRECTORY include/thrand DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} PATTERN detail EXCLUDE)
install(DIRECTORY detail DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/thrand)
install(FILES LICENSE NOTICE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/thrand)

set(thrand_package ${CMAKE_INSTALL_DATADIR}/cmake/thrand)
configure_package_config_file(cmake/thrand-config.cmake.in thrand-config.cmake
                              INSTALL_DESTINATION ${thrand_package}
                              PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(thrand-config-version.cmake COMPATIBILITY AnyNewerVersion
                                 ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/thrand-config.cmake
              ${PROJECT_BINARY_DIR}/thrand-config-version.cmake cmake/backend.cmake
        DESTINATION ${thrand_package})

if(PROJECT_IS_TOP_LEVEL)
  # One archive serves every back end and processor.
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME thrand-${PROJECT_VERSION})
  set(CPACK_SOURCE_GENERATOR "")
  include(CPack)
endif()
