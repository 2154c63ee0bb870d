#include "codec/io/sprites/frame_names.h"

#include <map>

namespace posepress::sprites {
namespace {

constexpr std::string_view digits = "0123456789";

std::string_view takeUpTo(std::string_view& text, std::size_t end) {
    const std::string_view taken = text.substr(0, end);
    text.remove_prefix(taken.size());
    return taken;
}

/// Ordered as the number is, however long.
std::pair<std::size_t, std::string_view> takeNumber(std::string_view& text) {
    std::string_view number = takeUpTo(text, text.find_first_not_of(digits));
    takeUpTo(number, number.find_first_not_of('0'));
    return {number.size(), number};
}

struct Natural {
    bool operator()(const std::string& a, const std::string& b) const { return isNaturallyBefore(a, b); }
};

/// "walk" for "walk_03.png" and for "walk (3).png".
std::string stemOf(std::string_view file) {
    if (const std::size_t dot = file.rfind('.');
        dot != std::string_view::npos && dot + 1 < file.size() && digits.find(file[dot + 1]) == std::string_view::npos)
        file = file.substr(0, dot);
    const std::string_view numbered = file.substr(0, file.size() - file.ends_with(')'));
    const std::string_view stem = numbered.substr(0, numbered.find_last_not_of(digits) + 1);
    return std::string(stem == numbered ? file : stem.substr(0, stem.find_last_not_of(" _-.:#(") + 1));
}

} // namespace

bool isNaturallyBefore(std::string_view a, std::string_view b) {
    for (std::string_view x = a, y = b; !x.empty() || !y.empty();) {
        if (const auto order = takeUpTo(x, x.find_first_of(digits)) <=> takeUpTo(y, y.find_first_of(digits));
            std::is_neq(order))
            return std::is_lt(order);
        if (const auto order = takeNumber(x) <=> takeNumber(y); std::is_neq(order))
            return std::is_lt(order);
    }
    return a < b;
}

std::string withoutFrameNumber(std::string_view name) {
    const std::size_t fileStart = name.rfind('/') + 1;
    return std::string(name.substr(0, fileStart)) + stemOf(name.substr(fileStart));
}

std::vector<Animation> animationsByName(std::span<const Frame> frames, std::span<const std::uint32_t> indices,
                                        const std::string& rootName) {
    using Groups = std::map<std::string, std::vector<std::uint32_t>, Natural>;
    std::map<std::string, Groups, Natural> folders;
    for (const std::uint32_t index : indices) {
        const std::string& name = frames[index].name;
        const std::size_t fileStart = name.rfind('/') + 1;
        folders[name.substr(0, std::max<std::size_t>(fileStart, 1) - 1)][stemOf(name.substr(fileStart))].push_back(
            index);
    }

    std::vector<Animation> animations;
    const auto add = [&](const std::string& name, std::vector<std::uint32_t> members) {
        std::ranges::stable_sort(
            members, Natural(), [&](std::uint32_t index) -> auto& { return frames[index].name; });
        animations.push_back({name.empty() ? rootName : name, std::move(members)});
    };
    for (const auto& [folder, groups] : folders) {
        if (groups.size() == 1) {
            add(folder.empty() ? groups.begin()->first : folder, groups.begin()->second);
        } else if (std::ranges::all_of(groups, [](const auto& group) { return group.second.size() == 1; })) {
            std::vector<std::uint32_t> all;
            for (const auto& [stem, members] : groups)
                all.push_back(members.front());
            add(folder, std::move(all));
        } else {
            for (const auto& [stem, members] : groups)
                add(std::string(folder).append(folder.empty() || stem.empty() ? "" : "/").append(stem), members);
        }
    }
    return animations;
}

} // namespace posepress::sprites
