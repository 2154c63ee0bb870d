#include "codec/io/sprites/aseprite/labels.h"

#include "codec/core/text.h"
#include "codec/io/sprites/aseprite/frame_counter.h"

#include <array>

namespace posepress::sprites::aseprite {
namespace {

std::string withoutDigits(std::string text) {
    std::erase_if(text, isDigit);
    return text;
}

std::string_view extensionOf(std::string_view name) {
    static constexpr std::array known{".ase", ".aseprite", ".png", ".gif", ".bmp", ".jpg", ".jpeg", ".webp"};
    const std::string_view tail = name.substr(std::min(name.rfind('.'), name.size()));
    return std::ranges::find(known, lowerCase(tail)) == known.end() ? std::string_view() : tail;
}

/// Without their extensions, and without their durations if all have them.
std::vector<std::string> bareNamesOf(std::span<const AtlasFrame> frames) {
    std::vector<std::string> names;
    std::vector<std::string> withoutDurations;
    for (const AtlasFrame& frame : frames) {
        const std::string& name = names.emplace_back(frame.name, 0, frame.name.size() - extensionOf(frame.name).size());
        const std::string duration = std::to_string(frame.durationMicroseconds.value_or(0) / 1000);
        const std::vector<TextRange> words = wordsIn(name);
        const auto found =
            std::find_if(words.rbegin(), words.rend(), [&](TextRange word) { return word.in(name) == duration; });
        if (found != words.rend() && duration.size() > 1)
            withoutDurations.push_back(without(name, *found));
    }
    return withoutDurations.size() == names.size() ? withoutDurations : names;
}

class LabelReader {
public:
    LabelReader(std::span<const AtlasFrame> frames, const Metadata& metadata) : hasTags_(!metadata.tags.empty()) {
        std::vector<std::string_view> knownNames(metadata.layers.begin(), metadata.layers.end());
        for (const Tag& tag : metadata.tags) {
            knownNames.emplace_back(tag.name);
            tags_.add(tag.name);
            if (tag.length() == 1)
                singleFrameTags_.insert(tag.name);
        }
        for (const std::string& layer : metadata.layers)
            layers_.add(layer);
        listsLayers_ = !metadata.layers.empty();

        const std::vector<std::string> bareNames = bareNamesOf(frames);
        const std::vector<std::string_view> names(bareNames.begin(), bareNames.end());
        const auto isOfAseprite = [](const AtlasFrame& frame) { return extensionOf(frame.name).starts_with(".ase"); };
        const auto looksDefault = [](std::string_view name) {
            return counterAtEnd(name) || name.ends_with(')') || name.find(" #") != std::string_view::npos;
        };
        labels_.haveDefaultFormat = std::ranges::any_of(frames, isOfAseprite) &&
                                    std::ranges::any_of(names, looksDefault) &&
                                    std::ranges::adjacent_find(names) == names.end();
        if (labels_.haveDefaultFormat) {
            for (std::size_t index = 0; index < frames.size(); ++index)
                add(names[index], defaultCounterIn(names[index]), frames[index].size);
            return;
        }
        const std::vector<std::optional<Counter>> counters = countersOf(names, knownNames);
        for (std::size_t index = 0; index < frames.size(); ++index)
            add(names[index], counters[index], frames[index].size);
    }

    Labels take() && { return std::move(labels_); }

private:
    void add(std::string_view name, std::optional<Counter> counter, Size size) {
        Label label{counter ? without(name, counter->digits) : std::string(name), {}, {}, {}, {}, size};
        if (counter)
            label.number = counter->value;
        if (labels_.haveDefaultFormat)
            readDefaultParts(label, counter ? name.substr(0, counter->digits.begin - 1) : name);
        else
            readParts(label);

        // A second counter in the names changes from frame to frame.
        if (!labels_.haveDefaultFormat && !labels_.frames.empty()) {
            const Label& before = labels_.frames.back();
            if (before.number && label.number > before.number && label.tag == before.tag &&
                label.layer == before.layer && withoutDigits(label.title) == withoutDigits(before.title))
                label.title = before.title;
        }
        labels_.frames.push_back(std::move(label));
        lastName_ = name;
    }

    /// "hero #hit 2" may be the only frame of "hit 2", which gets no number.
    [[nodiscard]] std::optional<Counter> defaultCounterIn(std::string_view name) const {
        const std::optional<Counter> counter = counterAtEnd(name);
        const std::size_t mark = name.rfind(" #");
        if (!counter || mark == std::string_view::npos)
            return counter;
        const bool countsOn = !lastName_.empty() && labels_.frames.back().number &&
                              *labels_.frames.back().number < counter->value &&
                              lastName_.starts_with(name.substr(0, counter->digits.begin));
        return !countsOn && singleFrameTags_.contains(name.substr(mark + 2)) ? std::nullopt : counter;
    }

    /// "title (layer) #tag".
    void readDefaultParts(Label& label, std::string_view text) {
        const std::size_t mark = text.rfind(" #");
        const std::string marked(mark == std::string_view::npos ? "" : text.substr(mark + 2));
        std::string title(text.substr(0, mark));
        const std::string layer = takeLayer(title);
        std::optional<std::string> tag;
        if (!marked.empty() && (!hasTags_ || tags_.has(marked)))
            tag = marked;
        for (const std::string& listedAs :
             {std::string(title).append(" ").append(marked), std::string(marked).append(" ").append(title)}) {
            if (!tag && !marked.empty())
                tag = tags_.spelling(wordsOf(listedAs), marked);
        }
        if (tag) {
            labels_.markTags = true;
            label = {title + " #" + marked, title, layer, *tag, label.number, label.size};
            return;
        }
        label.stem = text;
        label.layer = takeLayer(label.stem);
        takeTag(label);
    }

    /// Both the title and the layer may have brackets of their own.
    std::string takeLayer(std::string& text) const {
        for (std::size_t open = text.find(" ("); open != std::string::npos && text.ends_with(')');
             open = text.find(" (", open + 1)) {
            std::string layer = text.substr(open + 2, text.size() - open - 3);
            if (!listsLayers_ || layers_.has(layer)) {
                text.resize(open);
                return layer;
            }
        }
        return {};
    }

    void readParts(Label& label) const {
        takeTag(label);
        const std::optional<Vocabulary::Match> layer = layers_.findIn(label.title);
        if (!layer)
            return;
        label.layer = layer->name;
        if (const std::optional<Vocabulary::Match> inStem = layers_.findIn(label.stem, &tags_);
            inStem && inStem->name == layer->name) {
            label.stem = without(label.stem, inStem->range);
            // The layer may have stood in the middle of a tag that is listed with its sprite's title.
            takeTag(label);
        } else {
            label.title = without(label.title, layer->range);
        }
    }

    void takeTag(Label& label) const {
        const std::optional<Vocabulary::Match> tag = tags_.findIn(label.stem, &layers_);
        label.title = tag ? without(label.stem, tag->range) : label.stem;
        label.tag = tag ? tag->name : std::string();
    }

    Vocabulary tags_;
    Vocabulary layers_;
    std::set<std::string_view> singleFrameTags_;
    std::string lastName_;
    bool hasTags_ = false;
    bool listsLayers_ = false;
    Labels labels_;
};

} // namespace

bool Labels::continues(std::size_t frame) const {
    if (frame == 0)
        return false;
    const Label& before = frames[frame - 1];
    const Label& label = frames[frame];
    if (label.layer != before.layer || label.size != before.size || (markTags && label.tag != before.tag))
        return false;
    if (!label.number || !before.number)
        return !label.number && !before.number && label.stem == before.stem;
    if (label.title == before.title)
        return *label.number > *before.number;
    // The names may have tags that the JSON does not list.
    return !haveDefaultFormat && *label.number == *before.number + 1;
}

Labels labelsOf(std::span<const AtlasFrame> frames, const Metadata& metadata) {
    return LabelReader(frames, metadata).take();
}

} // namespace posepress::sprites::aseprite
