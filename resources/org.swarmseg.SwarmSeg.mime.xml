<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-swarmseg-project">
    <comment>SwarmSeg project</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.swarmseg"/>
  </mime-type>
</mime-info>
