<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.cohortex.cohortex</id>
  <name>Cohortex</name>
  <summary>Learn which brain networks are alike in an fMRI cohort</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Cohortex opens a cohort of fMRI connectivity matrices, trains a Siamese graph network to tell its groups apart,
      tests it on people whom it has not seen, and shows the brain's communities in 3D. A command line repeats any of it.
    </p>
    <p>It is for research, not for diagnosis.</p>
  </description>
  <launchable type="desktop-id">cohortex.desktop</launchable>
  <provides>
    <binary>cohortex</binary>
    <mediatype>application/x-cohortex-project</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
