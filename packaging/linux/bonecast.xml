<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-bonecast">
    <comment>Bonecast campaign</comment>
    <icon name="bonecast"/>
    <glob pattern="*.bonecast"/>
  </mime-type>
</mime-info>
