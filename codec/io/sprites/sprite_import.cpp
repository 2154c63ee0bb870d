#include "codec/io/sprites/sprite_import.h"

#include "codec/io/asset_kind.h"
#include "codec/io/sprites/atlas_json.h"
#include "codec/io/sprites/frame_names.h"
#include "codec/io/sprites/image_file.h"
#include "codec/io/sprites/sparrow_xml.h"
#include "codec/io/sprites/sprite_folder.h"
#include "codec/io/text.h"

#include <cmath>
#include <numeric>
#include <set>

namespace posepress::sprites {
namespace {

namespace fs = std::filesystem;

bool isJson(const fs::path& path) {
    return lowerCaseExtension(path) == ".json";
}

bool isImage(const fs::path& path) {
    return hasExtension(path, imageExtensions());
}

void sortNaturally(std::vector<fs::path>& paths) {
    std::ranges::sort(paths,
                      [](const fs::path& a, const fs::path& b) { return isNaturallyBefore(a.native(), b.native()); });
}

fs::path identityOf(const fs::path& path) {
    std::error_code ignored;
    return fs::absolute(path, ignored).lexically_normal();
}

bool describesASheet(const fs::path& file) {
    if (isJson(file))
        return isAtlasJson(file);
    // One sheet may be described for several engines.
    return isAtlasFile(file) && isSparrowXml(file) && !isAtlasJson(fs::path(file).replace_extension(".json"));
}

/// Images and atlases, without hidden files and without pages that an export has put there.
std::vector<fs::path> filesIn(const fs::path& folder, InputLog& log, std::vector<std::string>& warnings) {
    const FolderListing listing(folder);
    log.note(listing.folders);
    listing.requireWhole();
    std::vector<fs::path> files = listing.files;
    std::erase_if(files,
                  [](const fs::path& file) { return isImage(file) ? isExportedPage(file) : !describesASheet(file); });
    // Artists export beside their working files, and the frames would come twice.
    if (!std::ranges::all_of(files, isAsepriteFile) && std::erase_if(files, isAsepriteFile) > 0)
        warnings.push_back(folder.string() +
                           ": its Aseprite files are left out, since it has images too; to use them, name them");
    if (files.empty())
        throw Error(folder.string() + ": there are no images in this folder");
    sortNaturally(files);
    return files;
}

struct Input {
    fs::path file;
    std::optional<SheetGrid> grid;
    std::optional<AtlasDescription> atlas = std::nullopt;
};

/// The files that give frames, in order.
std::vector<Input> inputsOf(const Import& import, InputLog& log, std::vector<std::string>& warnings) {
    std::vector<Input> inputs;
    std::set<fs::path> partsOfAtlases;
    for (const Source& source : import.sources) {
        for (const fs::path& file :
             isFolder(source.path) ? filesIn(source.path, log, warnings) : std::vector{source.path}) {
            log.note(file);
            if (!isAtlasFile(file)) {
                inputs.push_back({file, source.grid});
            } else if (!partsOfAtlases.contains(identityOf(file))) {
                AtlasDescription atlas = isJson(file) ? readAtlasJson(file) : readSparrowXml(file);
                std::vector<fs::path> parts = atlas.files;
                std::ranges::transform(atlas.pages, std::back_inserter(parts), &AtlasPage::image);
                std::ranges::transform(parts, std::inserter(partsOfAtlases, partsOfAtlases.end()), identityOf);
                log.note(parts);
                for (const AtlasPage& page : atlas.pages) {
                    if (page.missingImage)
                        log.note(*page.missingImage);
                }
                inputs.push_back({file, std::nullopt, std::move(atlas)});
            }
        }
    }
    // An atlas comes with its images, whether or not they are named too.
    std::erase_if(inputs,
                  [&](const Input& input) { return !input.atlas && partsOfAtlases.contains(identityOf(input.file)); });
    return inputs;
}

ImageFile openImage(const fs::path& file) {
    return namingFile(file, [&] { return ImageFile(readFile(file)); });
}

std::vector<Image> decodeImage(const fs::path& file, const ImageFile& image, std::optional<Pixel> colourKey) {
    std::vector<Image> frames = namingFile(file, [&] { return image.decode(); });
    for (Image& frame : frames)
        clearInvisible(frame, colourKey);
    return frames;
}

std::uint32_t microsecondsAt(double fps) {
    return static_cast<std::uint32_t>(std::llround(1e6 / fps));
}

std::vector<std::uint32_t> numbersFrom(std::size_t first, std::size_t end) {
    std::vector<std::uint32_t> numbers(end - first);
    std::iota(numbers.begin(), numbers.end(), static_cast<std::uint32_t>(first));
    return numbers;
}

class Importer {
public:
    Importer(const Import& import, std::vector<std::string> warnings)
        : import_(import), result_{{}, std::move(warnings), {}} {}

    void add(const Input& input, const Work& work) {
        if (input.atlas)
            return addAtlas(input.file, *input.atlas, work);
        const ImageFile image = openImage(input.file);
        const ImageFacts& facts = image.facts();
        const bool isSheet = input.grid && !facts.isAnimated();
        const std::vector<Rect> cells = namingFile(input.file, [&] {
            std::vector<Rect> rects = isSheet ? frameRects(*input.grid, facts.size) : std::vector<Rect>();
            allowance_.take(isSheet ? rects.size() : facts.frameCount(), isSheet ? input.grid->frame : facts.size);
            return rects;
        });
        std::vector<Image> pictures = decode(input.file, image);
        if (isSheet) {
            addSheet(input.file, pictures.front(), *input.grid, cells);
        } else if (facts.isAnimated()) {
            addTimeline(input.file, facts, std::move(pictures));
        } else {
            looseFrames_.push_back(static_cast<std::uint32_t>(frames().size()));
            looseFiles_.push_back(identityOf(input.file));
            addFrame(std::move(pictures.front()), {});
        }
    }

    ImportedSprites finish() && {
        groupLooseFrames();
        if (!import_.animations.empty())
            replaceAnimations();
        for (const auto& [cause, files] : warnings_)
            result_.warnings.push_back(files.front().string() +
                                       (files.size() > 1 ? " and " + counted(files.size() - 1, "other file") : "") +
                                       ": " + cause);
        return std::move(result_);
    }

private:
    std::vector<Frame>& frames() { return result_.set.frames; }
    static std::string stemOf(const fs::path& file) { return storedName(file.stem().string()); }
    static std::string numberedName(const fs::path& file, std::size_t index) {
        return stemOf(file) + ":" + std::to_string(index);
    }

    /// What is true of a thousand frames is said once.
    void warn(const fs::path& file, const std::string& cause) { warnings_[cause].push_back(file); }

    std::vector<Image> decode(const fs::path& file, const ImageFile& image) {
        std::vector<Image> pictures = decodeImage(file, image, import_.colourKey);
        for (const std::string& cause : image.facts().warnings)
            warn(file, cause);
        if (const std::optional<Pixel> colour = backgroundColour(pictures.front()))
            warn(file,
                 "nothing is transparent; if " + colourText(*colour) + " is the background, make it the colour key");
        return pictures;
    }

    void addFrame(Image image, std::string name, std::optional<std::uint32_t> duration = std::nullopt,
                  std::optional<Point> pivot = std::nullopt) {
        const Point share = import_.pivot.value_or(Point{0.5F, 0.5F});
        if (import_.pivot || !pivot)
            pivot = Point{share.x * static_cast<float>(image.width()), share.y * static_cast<float>(image.height())};
        if (import_.fps || !duration)
            duration = microsecondsAt(import_.fps.value_or(defaultFps));
        frames().push_back({std::move(image), std::move(name), *duration, *pivot});
    }

    void addAnimation(const fs::path& file, Animation animation) {
        namingFile(file, [&] { allowance_.list(animation.frames.size()); });
        const std::string wanted = animation.name;
        // A game finds animations by name, so each needs its own.
        if (names_.contains(wanted) && wanted != stemOf(file))
            animation.name = stemOf(file) + "/" + wanted;
        for (int& copies = copiesOfName_[wanted]; !names_.insert(animation.name).second;)
            animation.name = wanted + "-" + std::to_string(++copies + 1);
        if (animation.name != wanted)
            warn(file,
                 "there is an animation " + inQuotes(wanted) + " already, so this one is " + inQuotes(animation.name));
        result_.set.animations.push_back(std::move(animation));
    }

    void addAnimations(const fs::path& file, std::span<const Animation> animations, std::size_t firstFrame) {
        for (Animation animation : animations) {
            for (std::uint32_t& frame : animation.frames)
                frame += static_cast<std::uint32_t>(firstFrame);
            addAnimation(file, std::move(animation));
        }
    }

    void addTimeline(const fs::path& file, const ImageFacts& facts, std::vector<Image> pictures) {
        const std::size_t first = frames().size();
        for (std::size_t index = 0; index < pictures.size(); ++index)
            addFrame(std::move(pictures[index]), numberedName(file, index), facts.delaysMicroseconds[index],
                     facts.pivots.empty() ? std::nullopt : std::optional(facts.pivots[index]));
        addAnimations(file, facts.tags, first);
        if (facts.tags.empty())
            addAnimation(file, {stemOf(file), numbersFrom(first, frames().size()), {}, facts.repeatCount});
    }

    void addSheet(const fs::path& file, const Image& sheet, const SheetGrid& grid, std::span<const Rect> cells) {
        for (const std::string& cause : describeLeftovers(grid, sheet))
            warn(file, cause);
        const std::size_t first = frames().size();
        result_.firstFrames.try_emplace(file, static_cast<std::uint32_t>(first));
        for (const Rect& cell : cells)
            addFrame(sheet.cropped(cell), numberedName(file, frames().size() - first));
        if (!import_.splitsRows)
            return addAnimation(file, {stemOf(file), numbersFrom(first, frames().size())});

        const auto columns = static_cast<std::size_t>(grid.cellsIn(sheet.size()).width);
        for (std::size_t start = first; start < frames().size(); start += columns) {
            // Short rows are padded with blank cells, which stay frames but are not played.
            std::size_t end = std::min(start + columns, frames().size());
            while (end > start + 1 && std::ranges::none_of(frames()[end - 1].image.pixels(), alphaOf))
                --end;
            addAnimation(file,
                         {stemOf(file) + "-" + std::to_string((start - first) / columns), numbersFrom(start, end)});
        }
    }

    void addAtlas(const fs::path& file, const AtlasDescription& atlas, const Work& work) {
        result_.warnings.insert(result_.warnings.end(), atlas.warnings.begin(), atlas.warnings.end());
        const std::size_t first = frames().size();
        for (const AtlasPage& page : atlas.pages) {
            work.throwIfCancelled();
            namingFile(file, [&] {
                for (const AtlasFrame& frame : page.frames)
                    allowance_.take(1, frame.size);
                const Image sheet = std::move(decode(page.image, openImage(page.image)).front());
                if (page.size && *page.size != sheet.size())
                    warn(file, "it describes a sheet of " + describe(*page.size) + ", but " +
                                   page.image.filename().string() + " is " + describe(sheet.size()));
                for (const AtlasFrame& frame : page.frames)
                    addFrame(frame.cutFrom(sheet), frame.name, frame.durationMicroseconds, frame.pivot);
            });
        }
        addAnimations(file, atlas.animations, first);
        if (!atlas.animations.empty())
            return;
        // Frames with durations come from a timeline, and are in its order.
        const std::vector<std::uint32_t> all = numbersFrom(first, frames().size());
        if (atlas.pages.front().frames.front().durationMicroseconds)
            return addAnimation(file, {stemOf(file), all});
        for (Animation& animation : animationsByName(frames(), all, stemOf(file)))
            addAnimation(file, std::move(animation));
    }

    /// They are named by their paths from the folder that holds them all.
    void groupLooseFrames() {
        if (looseFiles_.empty())
            return;
        fs::path root = looseFiles_.front().parent_path();
        for (const fs::path& file : looseFiles_) {
            while (std::ranges::mismatch(root, file).in1 != root.end())
                root = root.parent_path();
        }
        for (std::size_t index = 0; index < looseFiles_.size(); ++index)
            frames()[looseFrames_[index]].name =
                storedName(looseFiles_[index].lexically_relative(root).generic_string());
        for (Animation& animation : animationsByName(frames(), looseFrames_, storedName(root.filename().string())))
            addAnimation(root, std::move(animation));
    }

    void replaceAnimations() {
        const fs::path& file = import_.sources.front().path;
        result_.set.animations.clear();
        names_.clear();
        copiesOfName_.clear();
        for (const FrameRange& range : import_.animations) {
            if (range.first < 0 || range.first > range.last || range.last >= std::ssize(frames()))
                throw Error(file.string() + ": animation " + inQuotes(range.name) + " asks for frames " +
                            std::to_string(range.first) + " to " + std::to_string(range.last) +
                            ", but they run from 0 to " + std::to_string(frames().size() - 1));
            addAnimation(file,
                         {storedName(range.name),
                          numbersFrom(static_cast<std::size_t>(range.first), static_cast<std::size_t>(range.last) + 1),
                          range.direction});
        }
    }

    const Import& import_;
    ImportedSprites result_;
    FrameAllowance allowance_;
    std::vector<std::uint32_t> looseFrames_;
    std::vector<fs::path> looseFiles_;
    std::set<std::string> names_;
    std::map<std::string, int> copiesOfName_;
    std::map<std::string, std::vector<fs::path>> warnings_;
};

} // namespace

std::vector<Source> sourcesOf(std::span<const fs::path> paths, const std::optional<SheetGrid>& grid) {
    // A shell lists "10.png" before "2.png".
    std::vector<fs::path> images;
    std::ranges::copy_if(paths, std::back_inserter(images), isImage);
    sortNaturally(images);
    std::vector<Source> sources;
    auto nextImage = images.begin();
    for (const fs::path& path : paths)
        sources.push_back({isImage(path) ? *nextImage++ : path, isAtlasFile(path) ? std::nullopt : grid});
    return sources;
}

std::optional<Image> readSheet(const fs::path& path, std::optional<Pixel> colourKey) {
    InputLog unusedLog;
    if (std::vector<std::string> unusedWarnings; isFolder(path))
        return readSheet(filesIn(path, unusedLog, unusedWarnings).front(), colourKey);
    if (isAtlasFile(path))
        return std::nullopt;
    const ImageFile image = openImage(path);
    if (image.facts().isAnimated())
        return std::nullopt;
    return std::move(decodeImage(path, image, colourKey).front());
}

bool guessGridOfLoneImage(Import& import) {
    if (import.sources.size() != 1 || import.sources.front().grid || isFolder(import.sources.front().path))
        return false;
    const std::optional<Image> sheet = readSheet(import.sources.front().path, import.colourKey);
    if (sheet)
        import.sources.front().grid = guessGrid(*sheet);
    return sheet.has_value();
}

ImportedSprites importSprites(const Import& import, const Work& work, InputLog* log) {
    InputLog unused;
    std::vector<std::string> warnings;
    const std::vector<Input> inputs = inputsOf(import, log ? *log : unused, warnings);
    Importer importer(import, std::move(warnings));
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        work.throwIfCancelled();
        importer.add(inputs[index], work);
        if (work.progress)
            work.progress(static_cast<double>(index + 1) / static_cast<double>(inputs.size()));
    }
    return std::move(importer).finish();
}

} // namespace posepress::sprites
