add_library(cohortex_ui STATIC)
cohortex_sources(cohortex_ui FOLDERS .)
set_target_properties(cohortex_ui PROPERTIES AUTOMOC ON LINKER_LANGUAGE CXX)
target_compile_definitions(cohortex_ui PUBLIC QCUSTOMPLOT_USE_LIBRARY)
set(vtk_modules VTK::FiltersCore VTK::RenderingCore VTK::RenderingOpenGL2)
target_link_libraries(cohortex_ui
    PUBLIC cohortex_engine Qt6::Widgets Qt6::OpenGLWidgets Qt6::PrintSupport
    PRIVATE QCustomPlotQt6::QCustomPlotQt6 ${vtk_modules})
vtk_module_autoinit(TARGETS cohortex_ui MODULES ${vtk_modules})
include("${PROJECT_SOURCE_DIR}/packaging/brain_surface/brain_surface.cmake")
cohortex_embed_brain_surface(cohortex_ui)
qt_add_resources(cohortex_ui style PREFIX / BASE ../resources FILES ../resources/style.qss
    ../resources/icons/cohortex.png)
cohortex_precompile(cohortex_ui HEADERS <QtWidgets> <qcustomplot.h>)

file(GLOB_RECURSE manual CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md" "${PROJECT_SOURCE_DIR}/docs/*.png")
file(GLOB covers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/*.md")
qt_add_resources(cohortex_ui manual PREFIX /manual BASE "${PROJECT_SOURCE_DIR}" FILES ${manual} ${covers})
