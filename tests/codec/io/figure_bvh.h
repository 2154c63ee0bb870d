#pragma once

#include <string>

namespace posepress::testing {

/// A head and two feet, 180 units tall. Its offsets rise along Y, or along Z. Each row has the position of the hips
/// and their turn about X.
inline std::string figureBvh(bool risesAlongZ, const std::string& firstRow, const std::string& secondRow) {
    const auto limb = [&](const std::string& name, const std::string& x, const std::string& height) {
        return "JOINT " + name + "\n{\nOFFSET " + x + (risesAlongZ ? " 0 " + height : " " + height + " 0") + "\n}\n";
    };
    return "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 4 Xposition Yposition Zposition Xrotation\n" +
           limb("Head", "0", "90") + limb("LeftFoot", "10", "-90") + limb("RightFoot", "-10", "-90") +
           "}\nMOTION\nFrames: 2\nFrame Time: 1\n" + firstRow + "\n" + secondRow + "\n";
}

} // namespace posepress::testing
