add_executable(cohortex)
cohortex_sources(cohortex FOLDERS .)
target_link_libraries(cohortex PRIVATE cohortex_ui)
cohortex_precompile(cohortex HEADERS <QtCore>)
