#include "codec/clip/match/match_report.h"

#include "codec/core/text.h"

#include <algorithm>

namespace posepress {
namespace {

/// "the bones 'a', 'b' and 3 more".
std::string someOf(const std::string& noun, const std::vector<std::string>& names) {
    constexpr std::size_t mostNamed = 6;
    std::vector<std::string> items;
    for (std::size_t i = 0; i < std::min(names.size(), mostNamed); ++i)
        items.push_back("'" + names[i] + "'");
    if (names.size() > mostNamed)
        items.push_back(std::to_string(names.size() - mostNamed) + " more");
    return "the " + noun + (names.size() > 1 ? "s " : " ") + listed(items);
}

std::string leftOver(const std::string& verb, const std::vector<std::string>& bones,
                     const std::vector<std::string>& morphs) {
    if (bones.empty() && morphs.empty())
        return {};
    return "; it " + verb + " " + (bones.empty() ? "" : someOf("bone", bones)) +
           (bones.empty() || morphs.empty() ? "" : ", and ") + (morphs.empty() ? "" : someOf("morph target", morphs));
}

} // namespace

bool MatchReport::isExact() const {
    return renamed.empty() && extraBones.empty() && lackedBones.empty() && extraMorphs.empty() && lackedMorphs.empty();
}

std::string MatchReport::text() const {
    std::string text = counted(matchedCount, "bone") + (matchedCount == 1 ? " matches" : " match");
    if (!renamed.empty())
        text += "; '" + renamed.front().first + "' is taken for '" + renamed.front().second + "'";
    if (renamed.size() > 1)
        text += ", '" + renamed[1].first + "' for '" + renamed[1].second + "'";
    if (renamed.size() > 2)
        text += ", and so on for " + std::to_string(renamed.size() - 2) + " more";
    return text + leftOver("adds", extraBones, extraMorphs) + leftOver("lacks", lackedBones, lackedMorphs);
}

MatchReport reportOf(const Rig& rig, const Rig& other, const BoneMatches& matches) {
    MatchReport report;
    report.matchedCount = matchCount(matches);
    for (std::size_t bone = 0; bone < matches.size(); ++bone) {
        const std::string& name = rig.bones[bone].name;
        if (!matches[bone])
            report.extraBones.push_back(name);
        else if (name != other.bones[*matches[bone]].name)
            report.renamed.emplace_back(name, other.bones[*matches[bone]].name);
    }
    const BoneMatches back = inverted(matches, other.bones.size());
    for (std::size_t bone = 0; bone < back.size(); ++bone) {
        if (!back[bone])
            report.lackedBones.push_back(other.bones[bone].name);
    }
    return report;
}

std::string describeFit(const FrameFit& fit) {
    std::vector<std::string> parts;
    if (fit.scale != 1)
        parts.push_back("at " + shortNumber(fit.scale, 3) + " times the scale");
    if (fit.hasOtherAxes)
        parts.emplace_back("with other axes");
    return listed(parts);
}

} // namespace posepress
