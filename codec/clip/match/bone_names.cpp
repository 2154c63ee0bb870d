#include "codec/clip/match/bone_names.h"

#include "codec/core/text.h"

#include <algorithm>
#include <map>

namespace posepress {
namespace {

bool isPunctuationInName(char c) {
    return static_cast<unsigned char>(c) < 0x80 && (c < 'a' || c > 'z') && (c < '0' || c > '9');
}

/// None, and those that half of the bones have. A side is no prefix, or a left arm would pass for a right one.
std::vector<std::string> prefixesOf(const Rig& rig) {
    constexpr int mostWords = 3;
    std::map<std::string, std::size_t> uses;
    for (const Bone& bone : rig.bones) {
        const std::string name = lowerCase(withoutNamespace(bone.name));
        std::size_t end = 0;
        for (int word = 0; word < mostWords && (end = name.find_first_of("_- .", end + 1)) < name.size(); ++word) {
            const std::string prefix = name.substr(0, end + 1);
            const std::string last = looseName(prefix.substr(name.find_last_of("_- .", end - 1) + 1));
            if (last == "l" || last == "r" || last == "left" || last == "right")
                break;
            if (name.size() > end + 2 && name[end + 1] > '9')
                ++uses[prefix];
        }
    }
    std::vector<std::string> prefixes{""};
    for (const auto& [prefix, count] : uses) {
        if (count >= 2 && 2 * count >= rig.bones.size())
            prefixes.push_back(prefix);
    }
    return prefixes;
}

/// The bones without a match. A name that several of them have stands for none.
using LooseNames = std::map<std::string, std::optional<std::size_t>>;

LooseNames looseNamesOf(const Rig& rig, const BoneMatches& matches, const std::string& prefix) {
    LooseNames names;
    for (std::size_t bone = 0; bone < matches.size(); ++bone) {
        if (matches[bone])
            continue;
        const std::string name = lowerCase(withoutNamespace(rig.bones[bone].name));
        const auto [entry, isNew] =
            names.try_emplace(looseName(name.substr(name.starts_with(prefix) ? prefix.size() : 0)), bone);
        if (!isNew)
            entry->second.reset();
    }
    return names;
}

BoneMatches withLooseMatches(BoneMatches matches, const LooseNames& own, const LooseNames& others) {
    for (const auto& [name, bone] : own) {
        if (const auto other = others.find(name); bone && !name.empty() && other != others.end())
            matches[*bone] = other->second;
    }
    return matches;
}

} // namespace

std::string_view withoutNamespace(std::string_view name) {
    return name.substr(name.find_last_of(":|") + 1);
}

std::string_view shapeNameOf(const Rig& rig, const MorphTarget& morph) {
    const std::string prefix = rig.bones[morph.bone].name + ".";
    return std::string_view(morph.name).substr(morph.name.starts_with(prefix) ? prefix.size() : 0);
}

std::string looseName(std::string_view name) {
    std::string loose = lowerCase(withoutNamespace(name));
    // Formats that allow no colon keep Mixamo's namespace with an underscore, or with nothing between.
    if (constexpr std::string_view mixamo = "mixamorig"; loose.starts_with(mixamo))
        loose.erase(0, loose.find_first_not_of("0123456789", mixamo.size()));
    std::erase_if(loose, isPunctuationInName);
    return loose;
}

BoneMatches matchNames(const Rig& rig, const Rig& other) {
    std::map<std::string_view, std::size_t> exact;
    for (std::size_t bone = 0; bone < other.bones.size(); ++bone)
        exact[other.bones[bone].name] = bone;
    BoneMatches matches(rig.bones.size());
    for (std::size_t bone = 0; bone < matches.size(); ++bone) {
        if (const auto found = exact.find(rig.bones[bone].name); found != exact.end())
            matches[bone] = found->second;
    }

    const BoneMatches back = inverted(matches, other.bones.size());
    BoneMatches best = withLooseMatches(matches, looseNamesOf(rig, matches, ""), looseNamesOf(other, back, ""));
    // A prefix must explain most of the pairs. Otherwise it is what tells some bones from others, as "IK_" does.
    std::size_t neededCount = std::max<std::size_t>(2, 2 * matchCount(best));
    if (neededCount > std::min(rig.bones.size(), other.bones.size()))
        return best;
    const std::vector<std::string> otherPrefixes = prefixesOf(other);
    for (const std::string& prefix : prefixesOf(rig)) {
        const LooseNames own = looseNamesOf(rig, matches, prefix);
        for (const std::string& otherPrefix : otherPrefixes) {
            BoneMatches tried = withLooseMatches(matches, own, looseNamesOf(other, back, otherPrefix));
            if (const std::size_t count = matchCount(tried); count >= neededCount) {
                neededCount = count + 1;
                best = std::move(tried);
            }
        }
    }
    return best;
}

BoneMatches inverted(const BoneMatches& matches, std::size_t otherBoneCount) {
    BoneMatches back(otherBoneCount);
    for (std::size_t bone = matches.size(); bone-- > 0;) {
        if (matches[bone])
            back[*matches[bone]] = bone;
    }
    return back;
}

std::size_t matchCount(const BoneMatches& matches) {
    return matches.size() - static_cast<std::size_t>(std::count(matches.begin(), matches.end(), std::nullopt));
}

} // namespace posepress
