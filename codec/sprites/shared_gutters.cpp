#include "codec/sprites/shared_gutters.h"

#include <cmath>
#include <unordered_map>

namespace posepress::sprites {
namespace {

enum class Run : std::uint8_t { Across, Down };

/// Joins patches into rows and columns, each of which is then packed as one rectangle.
class Chains {
public:
    Chains(std::span<const Image> patches, const Settings& settings)
        : patches_(patches), gutter_(settings.gutterPixels), spots_(patches.size()), isChained_(patches.size()) {
        double area = 0;
        for (const Image& patch : patches)
            area += static_cast<double>(patch.size().area());
        // Longer ones would lose more in packing than they save.
        longest_ = std::min(settings.largestPageSide(), static_cast<int>(std::sqrt(area) / 4));
    }

    /// With `onlyLongSides`, patches that could save more the other way are left for that.
    void join(Run run, bool onlyLongSides) {
        std::vector<Candidate> candidates;
        for (std::size_t index = 0; index < patches_.size(); ++index) {
            const Image& patch = patches_[index];
            if (!isChained_[index] && (!onlyLongSides || (patch.height() >= patch.width()) == (run == Run::Across)))
                candidates.push_back({index, startOf(patch, run).hash(), endOf(patch, run).hash()});
        }
        // Those that can only begin a chain go first, so that the others are left to continue one.
        std::stable_partition(candidates.begin(), candidates.end(),
                              [](const Candidate& each) { return each.start != each.end; });
        Waiting waiting;
        for (const Candidate& candidate : candidates)
            waiting[candidate.start].push_back(&candidate);
        for (const Candidate& candidate : candidates) {
            if (!isChained_[candidate.index])
                grow(candidate, run, waiting);
        }
    }

    PageLayout layOut(const Settings& settings, const Work& work) && {
        for (std::size_t index = 0; index < patches_.size(); ++index) {
            if (!isChained_[index]) {
                spots_[index].page = sizes_.size();
                sizes_.push_back(patches_[index].size());
            }
        }
        PageLayout layout = layOutPages(sizes_, settings, work);
        for (Spot& spot : spots_) {
            const Spot& chain = layout.spots[spot.page];
            spot = {chain.page, chain.x + spot.x, chain.y + spot.y};
        }
        layout.spots = std::move(spots_);
        return layout;
    }

private:
    struct Candidate {
        std::size_t index;
        /// Hashes of its two gutters.
        std::uint64_t start;
        std::uint64_t end;
    };
    using Waiting = std::unordered_map<std::uint64_t, std::vector<const Candidate*>>;

    [[nodiscard]] Image startOf(const Image& patch, Run run) const {
        return patch.cropped(
            {0, 0, run == Run::Across ? gutter_ : patch.width(), run == Run::Down ? gutter_ : patch.height()});
    }

    [[nodiscard]] Image endOf(const Image& patch, Run run) const {
        return patch.cropped({run == Run::Across ? patch.width() - gutter_ : 0,
                              run == Run::Down ? patch.height() - gutter_ : 0, patch.width(), patch.height()});
    }

    void grow(const Candidate& first, Run run, Waiting& waiting) {
        Size size = patches_[first.index].size();
        int& length = run == Run::Across ? size.width : size.height;
        const Candidate* last = &first;
        for (auto found = waiting.find(last->end); found != waiting.end(); found = waiting.find(last->end)) {
            std::vector<const Candidate*>& list = found->second;
            while (!list.empty() && (isChained_[list.back()->index] || list.back() == &first))
                list.pop_back();
            if (list.empty())
                break;
            const Image& next = patches_[list.back()->index];
            const int start = length - gutter_;
            const int end = start + (run == Run::Across ? next.width() : next.height());
            if (end > longest_ || startOf(next, run) != endOf(patches_[last->index], run))
                break;
            last = list.back();
            isChained_[last->index] = true;
            spots_[last->index] = {sizes_.size(), run == Run::Across ? start : 0, run == Run::Down ? start : 0};
            length = end;
        }
        if (last == &first)
            return;
        isChained_[first.index] = true;
        spots_[first.index].page = sizes_.size();
        sizes_.push_back(size);
    }

    std::span<const Image> patches_;
    int gutter_;
    int longest_ = 0;
    /// Of the chains.
    std::vector<Size> sizes_;
    /// Of each patch in its chain, whose number stands for the page.
    std::vector<Spot> spots_;
    std::vector<bool> isChained_;
};

} // namespace

PageLayout layOutSharingGutters(std::span<const Image> patches, const Settings& settings, const Work& work) {
    Chains chains(patches, settings);
    for (const bool onlyLongSides : {true, false}) {
        chains.join(Run::Across, onlyLongSides);
        chains.join(Run::Down, onlyLongSides);
    }
    return std::move(chains).layOut(settings, work);
}

} // namespace posepress::sprites
