<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.swarmseg.SwarmSeg</id>
  <name>SwarmSeg</name>
  <summary>Segment photos and compare clustering algorithms</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      SwarmSeg segments a photo by clustering its pixels, and shows side by side which optimizer does that
      best: K-means, or one of fourteen rivals from ant colonies to cuckoos.
    </p>
    <p>
      It also cuts out objects, learns classes from a few strokes, makes posters as SVG, and measures areas
      and counts objects over a folder of photos.
    </p>
  </description>
  <launchable type="desktop-id">org.swarmseg.SwarmSeg.desktop</launchable>
  <provides>
    <binary>swarmseg</binary>
    <binary>swarmseg-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
        <release version="0.2.0" date="2027-01-08"/>
    <release version="0.1.0" date="2027-01-04"/>
  </releases>
</component>
