<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cohortex-project">
    <comment>Cohortex project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="cohortex"/>
    <glob pattern="*.cohortex"/>
  </mime-type>
</mime-info>
