#include "codec/io/clips/profile.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <QString>

#include <algorithm>

namespace posepress {
namespace {

void validateProfileName(const std::string& name) {
    constexpr qsizetype mostLetters = 40;
    const QString text = QString::fromStdString(name);
    const auto isReserved = [](QChar letter) {
        return letter.category() == QChar::Other_Control || QStringView(u"/\\:*?\"<>|").contains(letter);
    };
    if (text.trimmed().isEmpty())
        throw Error("a profile needs a name");
    if (text.size() > mostLetters)
        throw Error("a profile's name can have at most " + std::to_string(mostLetters) + " letters");
    if (std::ranges::any_of(text, isReserved))
        throw Error(
            R"(files are named after a profile, so its name cannot hold / \ : * ? " < > | or a control character)");
    if (text != text.trimmed())
        throw Error("a profile's name cannot start or end with a space");
}

} // namespace

bool Profile::needsPack() const {
    return outputs.size() > outputs.count(ProfileOutput::Glb) + outputs.count(ProfileOutput::Character);
}

const Profile* findProfile(std::span<const Profile> profiles, std::string_view name) {
    const auto folded = [](std::string_view text) {
        return QString::fromUtf8(text.data(), std::ssize(text)).normalized(QString::NormalizationForm_C).toCaseFolded();
    };
    const auto found =
        std::ranges::find(profiles, folded(name), [&](const Profile& profile) { return folded(profile.name); });
    return found == profiles.end() ? nullptr : &*found;
}

void validate(const Profile& profile, std::span<const Profile> others) {
    validateProfileName(profile.name);
    if (const Profile* namesake = findProfile(others, profile.name))
        throw Error("there is already a profile " + inQuotes(namesake->name));
    if (profile.outputs.empty())
        throw Error("a profile needs at least one output");
    if (profile.budgetBytes && !profile.needsPack())
        throw Error("a budget is for a pack, and this profile writes none");
}

} // namespace posepress
