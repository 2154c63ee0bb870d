#pragma once

#include "codec/clip/library.h"
#include "codec/core/error.h"
#include "codec/core/text.h"

/// What the edits of a recipe have in common.
namespace posepress::steps {

using TextPair = std::pair<std::string_view, std::string_view>;
/// What is before and behind the first or the last such mark. Nothing if there is none.
[[nodiscard]] std::optional<TextPair> splitAtFirst(std::string_view text, char mark);
[[nodiscard]] std::optional<TextPair> splitAtLast(std::string_view text, char mark);
[[nodiscard]] std::optional<double> parseSeconds(std::string_view text);
/// None for "*", which stands for all.
[[nodiscard]] std::vector<ClipRef> parseClips(std::string_view text);

[[nodiscard]] std::string quote(const std::string& name);
/// "a, b and 4 more".
[[nodiscard]] std::string listedBriefly(std::vector<std::string> names);
[[nodiscard]] std::string clipsText(std::span<const ClipRef> clips);

/// Like Library::require, but a name that an earlier step has changed is refused.
[[nodiscard]] std::size_t requireClip(const Library& library, const ClipRef& ref);
/// Each once. All of the library's, if none are named.
[[nodiscard]] std::vector<std::size_t> requireClips(const Library& library, std::span<const ClipRef> refs);
[[nodiscard]] std::size_t requireBone(const Library& library, const std::string& name);
/// Throws Error if the name is empty or taken.
void requireFreeName(const Library& library, const std::string& name);
/// A time that was rounded up past the clip's end gives the end. Throws Error for a later one.
[[nodiscard]] double requireTime(const Library& library, std::size_t clip, double seconds);

/// "walk.glb: clip 'Walk'".
[[nodiscard]] std::string placeOf(const Library& library, std::size_t clip);

void replaceClip(Library& library, std::size_t clip, SourceClip changed);

/// What `change` makes of a clip and, if it is additive, of its reference too.
template <typename Change>
[[nodiscard]] SourceClip withReference(const SourceClip& clip, const Change& change) {
    SourceClip changed = change(clip);
    if (clip.additive && changed.additive)
        changed.additive->motion = std::make_shared<const SourceClip>(change(*clip.additive->motion));
    return changed;
}

/// All but the curves.
[[nodiscard]] SourceClip withoutCurves(const SourceClip& clip);

/// For each bone, whether a vertex of any mesh has weight on it. Empty if there is no mesh.
[[nodiscard]] std::vector<bool> skinnedBones(const Library& library);

/// In lower case. Words end at marks, digits and changes of case.
struct Word {
    std::string text;
    std::size_t start = 0;
};
[[nodiscard]] std::vector<Word> wordsOf(const std::string& name);
[[nodiscard]] bool hasWord(const std::string& name, std::initializer_list<std::string_view> wanted);
/// Whether the name is that of a rig's handle, such as an IK target.
[[nodiscard]] bool isControlName(const std::string& name);

} // namespace posepress::steps
