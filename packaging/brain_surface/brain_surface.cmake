# Makes the brain's surface from MRIcron's template and embeds it in a target, so that running needs no template.
function(cohortex_embed_brain_surface target)
    find_file(COHORTEX_BRAIN_TEMPLATE ch2bet.nii.gz PATHS ${CMAKE_SYSTEM_PREFIX_PATH}
        PATH_SUFFIXES share/mricron/templates DOC "A brain in MNI space, from the package mricron-data" REQUIRED)
    add_executable(make_brain_surface "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/make_brain_surface.cpp")
    target_link_libraries(make_brain_surface PRIVATE
        Qt6::Gui VTK::FiltersCore VTK::IOImage VTK::ImagingCore VTK::ImagingGeneral)
    set(mesh "${CMAKE_CURRENT_BINARY_DIR}/brain.mesh")
    add_custom_command(OUTPUT "${mesh}" COMMAND make_brain_surface "${COHORTEX_BRAIN_TEMPLATE}" "${mesh}"
        DEPENDS make_brain_surface VERBATIM)
    qt_add_resources(${target} brain_surface PREFIX / BASE "${CMAKE_CURRENT_BINARY_DIR}" FILES "${mesh}")
endfunction()
