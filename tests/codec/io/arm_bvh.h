#pragma once

#include <string_view>

namespace posepress::testing {

/// In centimetres. At frame 1 the shoulder is at (10, 90, 0) and has turned 90 degrees about Z; at frame 2 it has
/// turned 90 degrees about Z and then 90 about its own Y.
inline constexpr std::string_view armBvh = R"(HIERARCHY
ROOT Shoulder
{
  OFFSET 0 100 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Yrotation Xrotation
  JOINT Elbow
  {
    OFFSET 150.5 0 0
    CHANNELS 3 Zrotation Xrotation Yrotation
    End Site
    {
      OFFSET 25 0 0
    }
  }
}
MOTION
Frames: 3
Frame Time: 0.033333
0 100 0 0 0 0 0 0 0
10.0 90 0 90 0 0 0 0 0
0 0 0 90 90 0 45 0 0
)";

} // namespace posepress::testing
