#pragma once

#include <string_view>

namespace posepress::testing {

/// Centimetres with Z up. Joint "upper arm" slides 200 along Y from 1 s to 2 s.
inline constexpr std::string_view armCollada = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_animations><animation id="slide">
 <source id="t"><float_array id="ta" count="2">1 2</float_array><technique_common>
  <accessor source="#ta" count="2"><param name="TIME" type="float"/></accessor></technique_common></source>
 <source id="v"><float_array id="va" count="2">0 200</float_array><technique_common>
  <accessor source="#va" count="2"><param name="Y" type="float"/></accessor></technique_common></source>
 <source id="i"><Name_array id="ia" count="2">LINEAR LINEAR</Name_array><technique_common>
  <accessor source="#ia" count="2"><param name="INTERPOLATION" type="name"/></accessor></technique_common></source>
 <sampler id="s"><input semantic="INPUT" source="#t"/><input semantic="OUTPUT" source="#v"/>
  <input semantic="INTERPOLATION" source="#i"/></sampler>
 <channel source="#s" target="id1/place.Y"/>
</animation></library_animations>
<library_visual_scenes><visual_scene id="scene">
 <node id="id1" name="upper arm" type="JOINT"><translate sid="place">0 0 0</translate>
  <node id="id2" name="hand" type="JOINT"><translate>0 0 50</translate></node></node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>)";

} // namespace posepress::testing
