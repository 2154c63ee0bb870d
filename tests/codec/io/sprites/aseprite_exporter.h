#pragma once

#include "codec/io/sprites/aseprite/metadata.h"
#include "tests/codec/sprites/generated_sprites.h"

#include <QStringList>

#include <optional>

/// A model of Aseprite's "Export Sprite Sheet", and random sprites for it to save.
namespace posepress::testing {

struct DrawnSprite {
    std::string title;
    sprites::Size size;
    std::vector<std::string> layers = {};
    /// For each frame and layer, the seed of its picture, or 0 where it is empty.
    std::vector<std::vector<unsigned>> cels = {};
    std::vector<sprites::aseprite::Tag> tags = {};

    [[nodiscard]] static int millisecondsAt(int position) { return 20 + 10 * (position % 4); }

    /// Of one layer, or of all.
    [[nodiscard]] sprites::Image picture(int position, std::optional<std::size_t> only) const {
        sprites::Image image(size);
        for (std::size_t layer = 0; layer < layers.size(); ++layer) {
            const unsigned seed = cels[static_cast<std::size_t>(position)][layer];
            if (seed > 0 && only.value_or(layer) == layer)
                image.paste(noiseImage({2, 1}, seed), static_cast<int>(seed % 3), 1 + static_cast<int>(layer));
        }
        return image;
    }

    [[nodiscard]] const sprites::aseprite::Tag* innerTagAt(int position) const {
        const sprites::aseprite::Tag* inner = nullptr;
        for (const auto& tag : tags) {
            if (tag.covers(position) && (!inner || tag.length() < inner->length()))
                inner = &tag;
        }
        return inner;
    }
};

inline bool isBlank(const sprites::Image& image) {
    return std::ranges::none_of(image.pixels(), sprites::alphaOf);
}

/// With two layers, some frames empty or held, and tags that may be nested or have frames between them.
inline DrawnSprite drawSprite(const std::string& title, std::vector<std::string> tagNames, std::minstd_rand& random) {
    const auto below = [&](int end) { return static_cast<int>(random() / 16 % static_cast<unsigned>(end)); };
    DrawnSprite sprite{title, {6 + (below(3) == 0), 5}, {"body", "Layer 2"}};
    const auto addTag = [&](int from, int to) {
        sprite.tags.push_back({tagNames.back(), from, to, static_cast<sprites::Direction>(below(4)),
                               static_cast<std::uint16_t>(below(3))});
        tagNames.pop_back();
    };
    int length = 0;
    while (!tagNames.empty()) {
        const int from = length + (below(6) == 0 ? 1 + below(2) : 0);
        length = from + 1 + below(4);
        addTag(from, length - 1);
        if (!tagNames.empty() && length - from > 2 && below(4) == 0)
            addTag(from + below(2), length - 2);
    }
    for (length += below(6) == 0; std::ssize(sprite.cels) < length;) {
        const auto cel = [&](int emptyOneIn) { return below(emptyOneIn) == 0 ? 0 : 1 + unsigned(below(100'000)); };
        const bool isHeld = !sprite.cels.empty() && below(6) == 0;
        sprite.cels.push_back(isHeld ? sprite.cels.back() : std::vector{cel(5), cel(3)});
    }
    return sprite;
}

struct ExportOptions {
    /// Empty for the default.
    std::string nameFormat = {};
    bool titlesTags = false;
    bool splitsTags = false;
    bool splitsLayers = false;
    bool ignoresEmpty = false;
    std::optional<std::string> onlyTag = std::nullopt;
    std::optional<std::pair<int, int>> range = std::nullopt;
    bool isHash = false;
    bool trims = false;
    bool mergesDuplicates = false;
    bool extrudes = false;
    int innerPadding = 0;

    [[nodiscard]] std::string listedName(const DrawnSprite& sprite, const sprites::aseprite::Tag& tag) const {
        return titlesTags ? sprite.title + "--" + tag.name : tag.name;
    }
};

class SheetExporter {
public:
    SheetExporter(std::span<const DrawnSprite> drawn, ExportOptions options) : options_(std::move(options)) {
        for (const DrawnSprite& sprite : drawn) {
            bool isSplit = false;
            for (const auto& tag : sprite.tags) {
                if (options_.onlyTag ? tag.name == options_.onlyTag : options_.splitsTags) {
                    addLayers(sprite, &tag, {tag.from, tag.to});
                    isSplit = true;
                }
                tags_ << QString(R"({"name": "%1", "from": %2, "to": %3, "direction": "%4"%5})")
                             .arg(options_.listedName(sprite, tag).c_str())
                             .arg(tag.from)
                             .arg(tag.to)
                             .arg(sprites::directionNames()[static_cast<std::size_t>(tag.direction)].data(),
                                  tag.repeatCount > 0 ? QString(R"(, "repeat": "%1")").arg(tag.repeatCount) : "");
            }
            if (!isSplit)
                addLayers(sprite, nullptr, options_.range.value_or(std::pair(0, int(sprite.cels.size()) - 1)));
            for (const std::string& layer : sprite.layers)
                layers_ << QString(R"({"name": "%1"})").arg(layer.c_str());
        }
    }

    [[nodiscard]] std::size_t frameCount() const { return pictures_.size(); }
    /// The whole picture that each entry stands for.
    [[nodiscard]] const std::vector<sprites::Image>& pictures() const { return pictures_; }

    [[nodiscard]] sprites::Image sheet() const {
        sprites::Image image({std::max(width_, 1), 16});
        for (const auto& [x, piece] : pieces_) {
            const int rim = options_.extrudes;
            for (int row = -rim; row < piece.height() + rim; ++row) {
                for (int column = -rim; column < piece.width() + rim; ++column)
                    image.row(options_.innerPadding + rim + row)[x + options_.innerPadding + rim + column] =
                        piece.row(std::clamp(row, 0, piece.height() - 1))[std::clamp(column, 0, piece.width() - 1)];
            }
        }
        return image;
    }

    [[nodiscard]] std::string json() const {
        return QString(R"({"frames": %1, "meta": {"app": "www.aseprite.org", "version": "1.3.7-x64",
                           "image": "sheet.png", "frameTags": [%2], "layers": [%3]}})")
            .arg(QString(options_.isHash ? "{%1}" : "[%1]").arg(entries_.join(",\n")), tags_.join(", "),
                 layers_.join(", "))
            .toStdString();
    }

private:
    void addLayers(const DrawnSprite& sprite, const sprites::aseprite::Tag* tag, std::pair<int, int> range) {
        for (std::size_t index = 0; index < (options_.splitsLayers ? sprite.layers.size() : 1); ++index) {
            const std::optional<std::size_t> layer = options_.splitsLayers ? std::optional(index) : std::nullopt;
            QString format = options_.nameFormat.c_str();
            if (format.isEmpty())
                format = QString("{title}") + (layer ? " ({layer})" : "") + (tag ? " #{tag}" : "") +
                         (range.second > range.first ? " {frame}" : "") + ".aseprite";
            format.replace("{title}", sprite.title.c_str())
                .replace("{layer}", layer ? sprite.layers[index].c_str() : "");
            for (int position = range.first; position <= range.second; ++position) {
                const sprites::aseprite::Tag* named = tag ? tag : sprite.innerTagAt(position);
                const int frame = position - range.first;
                const QString name = QString(format)
                                         .replace("{tag}", named ? named->name.c_str() : "")
                                         .replace("{frame}", QString::number(frame))
                                         .replace("{frame001}", QString::number(frame + 1).rightJustified(3, '0'))
                                         .replace("{tagframe}", QString::number(named ? position - named->from : frame))
                                         .replace("{duration}", QString::number(DrawnSprite::millisecondsAt(position)));
                addEntry(name, sprite.picture(position, layer), DrawnSprite::millisecondsAt(position));
            }
        }
    }

    static sprites::Rect boundsOf(const sprites::Image& image) {
        sprites::Rect bounds{image.width(), image.height(), 0, 0};
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                if (image.row(y)[x] != 0)
                    bounds = {std::min(bounds.left, x), std::min(bounds.top, y), std::max(bounds.right, x + 1), y + 1};
            }
        }
        return bounds.isEmpty() ? sprites::Rect{0, 0, 1, 1} : bounds;
    }

    void addEntry(const QString& name, const sprites::Image& picture, int milliseconds) {
        if (options_.ignoresEmpty && isBlank(picture))
            return;
        const sprites::Rect bounds = options_.trims ? boundsOf(picture) : picture.rect();
        const sprites::Image piece = picture.cropped(bounds);
        const int padding = 2 * options_.innerPadding;
        auto stored = std::ranges::find(pieces_, piece, &Piece::image);
        if (!options_.mergesDuplicates || stored == pieces_.end()) {
            stored = pieces_.insert(pieces_.end(), {width_, piece});
            width_ += piece.width() + padding + 2 * options_.extrudes;
        }
        const auto rectText = [](int x, int y, int width, int height) {
            return QString::asprintf(R"({"x": %d, "y": %d, "w": %d, "h": %d})", x, y, width, height);
        };
        entries_ << QString(options_.isHash ? R"("%1": {)" : R"({"filename": "%1", )").arg(name) +
                        QString(R"("frame": %1, "spriteSourceSize": %2, "sourceSize": {"w": %3, "h": %4}, )"
                                R"("duration": %5})")
                            .arg(rectText(stored->x + options_.extrudes, options_.extrudes, piece.width() + padding,
                                          piece.height() + padding),
                                 rectText(bounds.left, bounds.top, piece.width(), piece.height()))
                            .arg(picture.width())
                            .arg(picture.height())
                            .arg(milliseconds);
        pictures_.push_back(picture);
    }

    struct Piece {
        int x = 0;
        sprites::Image image;
    };

    ExportOptions options_;
    std::vector<Piece> pieces_;
    std::vector<sprites::Image> pictures_;
    int width_ = 0;
    QStringList entries_;
    QStringList tags_;
    QStringList layers_;
};

} // namespace posepress::testing
