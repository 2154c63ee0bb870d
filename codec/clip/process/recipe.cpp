#include "codec/clip/process/recipe.h"

#include "codec/core/error.h"

#include <array>
#include <utility>

namespace posepress {
namespace {

template <typename... Kinds>
auto kindsOf(std::type_identity<std::variant<Kinds...>> /*table*/) {
    return std::array{StepKind{Kinds::info, Kinds{},
                               [](std::string_view text) { return std::optional<Step>(Kinds::parse(text)); }}...};
}

template <typename Target>
void applyIfMeant(const Step& step, Target& target) {
    std::visit(
        [&](const auto& each) {
            if constexpr (requires { each.apply(target); })
                each.apply(target);
        },
        step);
}

struct ClipRefVisitor {
    const std::function<void(ClipRef&)>& visit;

    void operator()(const char* /*key*/, ClipRef& clip) const { visit(clip); }
    void operator()(const char* /*key*/, std::vector<ClipRef>& clips) const { std::ranges::for_each(clips, visit); }
    void operator()(const char* /*key*/, std::optional<ClipRef>& clip) const {
        if (clip)
            visit(*clip);
    }
    void operator()(const char* /*key*/, const auto&... /*other*/) const {}
};

} // namespace

std::span<const StepKind> stepKinds() {
    static const auto kinds = kindsOf(std::type_identity<Step>());
    return kinds;
}

std::string describe(const Step& step) {
    return std::string(infoOf(step).title) + ": " + std::visit([](const auto& each) { return each.text(); }, step);
}

void setStep(Recipe& recipe, Step step) {
    const Stage stage = infoOf(step).stage;
    if (stage != Stage::Editing)
        std::erase_if(recipe, [&](const Step& other) { return other.index() == step.index(); });
    recipe.insert(std::ranges::upper_bound(recipe, stage, {}, [](const Step& other) { return infoOf(other).stage; }),
                  std::move(step));
}

void addStep(Recipe& recipe, Step step) {
    std::visit(
        [&]<typename Kind>(Kind& added) {
            if constexpr (requires { added.merge(added); }) {
                const auto last = std::find_if(recipe.rbegin(), recipe.rend(), [](const Step& other) {
                    return Kind::info.stage == Stage::Editing ? infoOf(other).stage == Stage::Editing
                                                              : std::holds_alternative<Kind>(other);
                });
                if (last != recipe.rend() && std::holds_alternative<Kind>(*last)) {
                    added.merge(std::exchange(added, std::get<Kind>(*last)));
                    recipe.erase(std::next(last).base());
                }
            }
        },
        step);
    setStep(recipe, std::move(step));
}

void visitClipRefs(Recipe& recipe, const std::function<void(ClipRef&)>& visit) {
    const ClipRefVisitor visitor{visit};
    for (Step& step : recipe)
        std::visit([&](auto& each) { each.visitFields(visitor); }, step);
}

void applyRecipe(const Recipe& recipe, std::vector<Source>& sources) {
    for (const Step& step : recipe)
        applyIfMeant(step, sources);
}

std::vector<StepFault> applyRecipe(const Recipe& recipe, Library& library) {
    std::vector<StepFault> faults;
    for (std::size_t step = 0; step < recipe.size(); ++step) {
        try {
            Library changed = library;
            applyIfMeant(recipe[step], changed);
            library = std::move(changed);
        } catch (const Error& error) {
            const bool isEdit = infoOf(recipe[step]).stage == Stage::Editing;
            faults.push_back(
                {step, (isEdit ? "the step \"" + describe(recipe[step]) + "\" cannot apply: " : "") + error.what()});
        }
    }
    return faults;
}

} // namespace posepress
