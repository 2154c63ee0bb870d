#pragma once

#include "codec/io/collada/collada_nodes.h"
#include "codec/io/collada/collada_sampler.h"

namespace posepress {

/// A sampler that sets some values of a node's step, or a morph's weight.
struct ColladaDriver {
    const ColladaSampler* sampler = nullptr;
    /// A node or a morph of the scene.
    std::size_t target = 0;
    /// Nothing for a morph.
    std::optional<std::size_t> step;
    /// So many of the sampler's numbers, from `firstColumn` on, set the step's values from `firstValue` on.
    std::size_t valueCount = 1;
    std::size_t firstColumn = 0;
    std::size_t firstValue = 0;
    /// As the file spells it, for messages.
    std::string_view address;
};

/// What the <channel> elements of a file drive.
class ColladaChannels {
public:
    /// Warns of those that drive nothing. Throws Error with the cause.
    ColladaChannels(ColladaDocument& document, const ColladaNodes& nodes, std::vector<std::string>& warnings);

    /// Of the channels in and below an <animation>, in the file's order.
    [[nodiscard]] std::vector<const ColladaDriver*> driversOf(pugi::xml_node animation) const;
    [[nodiscard]] std::size_t driverCount() const { return drivers_.size(); }

private:
    struct Address;
    struct Place {
        std::size_t node;
        std::size_t step;
    };

    void readAnimation(pugi::xml_node animation);
    [[nodiscard]] bool readChannel(pugi::xml_node channel);
    [[nodiscard]] bool driveSteps(const Address& address, ColladaDriver driver, std::span<const Place> places);
    [[nodiscard]] bool driveMorphs(const Address& address, ColladaDriver driver,
                                   std::span<const ColladaInstance* const> instances);
    [[nodiscard]] pugi::xml_node findAddressed(std::string_view path);
    void settleMatrixOrder();

    ColladaDocument& document_;
    const ColladaNodes& nodes_;
    std::map<pugi::xml_node, std::vector<Place>> placesOfStep_;
    std::map<pugi::xml_node, std::vector<const ColladaInstance*>> instancesOfWeights_;
    std::map<pugi::xml_node, ColladaSampler> samplers_;
    std::vector<ColladaDriver> drivers_;
    /// The drivers that address a matrix by two indices.
    std::vector<std::size_t> matrixCells_;
    /// The first driver of each animation, and the one past its last.
    std::map<pugi::xml_node, std::pair<std::size_t, std::size_t>> rangeOfAnimation_;
    std::vector<std::string_view> leftOut_;
};

} // namespace posepress
