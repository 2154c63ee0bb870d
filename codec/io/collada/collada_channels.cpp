#include "codec/io/collada/collada_channels.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <algorithm>
#include <charconv>

namespace posepress {

/// "arm/turn.ANGLE" or "arm/matrix(3)(0)": an ID, the scoped IDs below it, and which values are meant.
struct ColladaChannels::Address {
    explicit Address(std::string_view text) : path(text) {
        while (path.ends_with(')') && indices.size() < 2) {
            const std::size_t open = path.rfind('(');
            std::uint16_t index = 0;
            if (open == std::string_view::npos ||
                std::from_chars(&path[open + 1], &path.back(), index).ptr != &path.back())
                return;
            indices.insert(indices.begin(), index);
            path = path.substr(0, open);
        }
        constexpr std::array<std::string_view, 4> members{".X", ".Y", ".Z", ".ANGLE"};
        for (std::size_t i = 0; i < members.size() && indices.empty(); ++i) {
            if (path.ends_with(members[i])) {
                path.remove_suffix(members[i].size());
                indices.push_back(i);
            }
        }
    }

    std::string_view path;
    std::vector<std::size_t> indices;
};

ColladaChannels::ColladaChannels(ColladaDocument& document, const ColladaNodes& nodes,
                                 std::vector<std::string>& warnings)
    : document_(document), nodes_(nodes) {
    for (std::size_t node = 0; node < nodes.steps.size(); ++node)
        for (std::size_t step = 0; step < nodes.steps[node].size(); ++step)
            placesOfStep_[nodes.steps[node][step].element].push_back({node, step});
    for (const ColladaInstance& instance : nodes.instances)
        for (const pugi::xml_node weights : {instance.morphWeights, instance.morphWeights.child("float_array")})
            if (weights)
                instancesOfWeights_[weights].push_back(&instance);
    for (const pugi::xml_node library : document.root().children("library_animations"))
        readAnimation(library);
    settleMatrixOrder();
    if (!leftOut_.empty())
        warnings.push_back("left out " + counted(leftOut_.size(), "channel") +
                           " that cannot be matched to a node's transform or a morph target, such as " +
                           inQuotes(leftOut_.front()));
}

std::vector<const ColladaDriver*> ColladaChannels::driversOf(pugi::xml_node animation) const {
    std::vector<const ColladaDriver*> drivers;
    if (const auto range = rangeOfAnimation_.find(animation); range != rangeOfAnimation_.end())
        for (std::size_t i = range->second.first; i < range->second.second; ++i)
            drivers.push_back(&drivers_[i]);
    document_.spend(drivers.size());
    return drivers;
}

/// The document has limited the depth.
void ColladaChannels::readAnimation(pugi::xml_node animation) {
    const std::size_t first = drivers_.size();
    for (const pugi::xml_node channel : animation.children("channel"))
        if (!readChannel(channel))
            leftOut_.emplace_back(channel.attribute("target").value());
    for (const pugi::xml_node part : animation.children("animation"))
        readAnimation(part);
    rangeOfAnimation_[animation] = {first, drivers_.size()};
}

pugi::xml_node ColladaChannels::findAddressed(std::string_view path) {
    pugi::xml_node element;
    std::size_t slash = path.find('/');
    for (const char* tag : {"node", "source", "float_array", "controller", "visual_scene"})
        if (!element)
            element = document_.find(path.substr(0, slash), tag);
    while (element && slash != std::string_view::npos) {
        path.remove_prefix(slash + 1);
        slash = path.find('/');
        const auto hasSid = [&](pugi::xml_node below) {
            document_.spend(1);
            return below.attribute("sid").value() == path.substr(0, slash);
        };
        // Only nodes and morphs lead further down: a node must not get the step of a child in place of one it lacks.
        const bool isStep = slash == std::string_view::npos && element.name() == std::string_view("node");
        const pugi::xml_node child = element.find_child(hasSid);
        element = child || isStep ? child : element.find_node(hasSid);
    }
    return element;
}

bool ColladaChannels::readChannel(pugi::xml_node channel) {
    const std::string_view text = channel.attribute("target").value();
    const Address address(text);
    const pugi::xml_node element = findAddressed(address.path);
    const auto places = placesOfStep_.find(element);
    const auto instances = instancesOfWeights_.find(element);
    if (places == placesOfStep_.end() && instances == instancesOfWeights_.end())
        return false;

    const pugi::xml_node source = document_.find(channel.attribute("source").value(), "sampler", channel.parent());
    if (!source)
        throw Error("the channel for " + inQuotes(text) + " refers to a sampler that does not exist");
    const ColladaSampler& sampler = samplers_.try_emplace(source, document_, source).first->second;
    if (sampler.timesSeconds().empty())
        return true;
    const ColladaDriver driver{&sampler, 0, std::nullopt, 1, 0, 0, text};
    return places != placesOfStep_.end() ? driveSteps(address, driver, places->second)
                                         : driveMorphs(address, driver, instances->second);
}

bool ColladaChannels::driveSteps(const Address& address, ColladaDriver driver, std::span<const Place> places) {
    const ColladaStep& step = nodes_.steps[places.front().node][places.front().step];
    const std::size_t width = driver.sampler->width();
    const bool isCell = address.indices.size() == 2;
    if (isCell && (step.kind != ColladaStep::Kind::Matrix || address.indices[0] > 3 || width != 1))
        return false;
    if (!address.indices.empty())
        driver.firstValue = address.indices[0] + (isCell ? 4 * address.indices[1] : 0);
    else if (step.kind == ColladaStep::Kind::Rotate && width == 1)
        driver.firstValue = 3;
    else if (width != step.valueCount)
        return false;
    if (driver.firstValue + width > step.valueCount)
        return false;

    driver.valueCount = width;
    document_.spend(places.size() * sizeof driver);
    for (const Place& place : places) {
        driver.target = place.node;
        driver.step = place.step;
        if (isCell)
            matrixCells_.push_back(drivers_.size());
        drivers_.push_back(driver);
    }
    return true;
}

bool ColladaChannels::driveMorphs(const Address& address, ColladaDriver driver,
                                  std::span<const ColladaInstance* const> instances) {
    const std::size_t first = address.indices.empty() ? 0 : address.indices.front();
    const std::size_t width = driver.sampler->width();
    if (address.indices.size() > 1 || first + width > instances.front()->morphTargets.size())
        return false;
    document_.spend(instances.size() * width * sizeof driver);
    for (const ColladaInstance* instance : instances) {
        for (driver.firstColumn = 0; driver.firstColumn < width; ++driver.firstColumn) {
            driver.target = instance->firstMorph + first + driver.firstColumn;
            drivers_.push_back(driver);
        }
    }
    return true;
}

/// Most exporters give a cell's column first. One that gives its row first shows it by numbers in what would otherwise
/// be the last row, which holds none.
void ColladaChannels::settleMatrixOrder() {
    const bool isRowFirst = std::ranges::any_of(matrixCells_, [this](std::size_t cell) {
        const ColladaDriver& driver = drivers_[cell];
        return driver.firstValue >= 12 && driver.firstValue < 15 &&
               std::ranges::any_of(driver.sampler->keyValues(), [](double value) { return std::abs(value) > 1e-5; });
    });
    if (isRowFirst)
        for (const std::size_t cell : matrixCells_)
            drivers_[cell].firstValue = drivers_[cell].firstValue % 4 * 4 + drivers_[cell].firstValue / 4;
}

} // namespace posepress
