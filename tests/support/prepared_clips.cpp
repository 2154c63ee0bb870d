#include "tests/support/prepared_clips.h"

#include "codec/core/error.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/generated_clips.h"

namespace posepress::testing {

Recipe recipeOf(std::initializer_list<std::string_view> flags) {
    Recipe recipe;
    for (const std::string_view flag : flags) {
        const std::size_t space = flag.find(' ');
        const auto kind =
            std::ranges::find(stepKinds(), flag.substr(0, space), [](const StepKind& each) { return each.info.name; });
        const std::optional<Step> step = kind == stepKinds().end() ? std::nullopt : kind->parse(flag.substr(space + 1));
        if (!step)
            throw Error("no step: " + std::string(flag));
        addStep(recipe, *step);
    }
    return recipe;
}

Library prepared(std::vector<Asset> assets, std::initializer_list<std::string_view> flags) {
    Library library(std::move(assets));
    if (const std::vector<StepFault> faults = applyRecipe(recipeOf(flags), library); !faults.empty())
        throw Error(faults.front().cause);
    return library;
}

std::vector<std::uint8_t> packWithExtras() {
    const Library library =
        prepared({swayingFigure(3, 7)}, {"root-motion b0", "event clip:0.05=left", "event clip:0.15=right",
                                         "split a=clip:0-0.2", "split b=clip:0.1-0.2", "loop a", "additive-to b=a:0"});
    return compressAfresh({&library, library.packedClips()}).bytes;
}

} // namespace posepress::testing
