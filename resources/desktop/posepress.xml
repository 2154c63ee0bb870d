<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-posepress-settings">
    <comment>Posepress project</comment>
    <sub-class-of type="application/json"/>
    <icon name="posepress"/>
    <glob pattern="*.posepress.json" weight="60"/>
  </mime-type>
  <mime-type type="application/x-posepress-pack">
    <comment>Posepress pack</comment>
    <icon name="posepress"/>
    <magic><match type="string" offset="0" value="PPK\032"/></magic>
    <!-- PuTTY's keys have this extension too, so the magic decides. -->
    <glob pattern="*.ppk"/>
  </mime-type>
  <mime-type type="application/x-bvh">
    <comment>BVH motion capture</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.bvh"/>
  </mime-type>
  <mime-type type="application/x-fbx">
    <comment>FBX scene</comment>
    <glob pattern="*.fbx"/>
  </mime-type>
  <mime-type type="model/x-vrm">
    <comment>VRM avatar or animation</comment>
    <sub-class-of type="model/gltf-binary"/>
    <!-- VRML claims .vrm too, so the magic of the parent type decides. -->
    <glob pattern="*.vrm"/>
    <glob pattern="*.vrma"/>
  </mime-type>
  <mime-type type="model/vnd.collada+xml">
    <comment>Collada scene</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.dae"/>
  </mime-type>
</mime-info>
