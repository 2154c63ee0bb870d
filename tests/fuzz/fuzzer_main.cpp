// libFuzzer's entry points. POSEPRESS_FUZZ_TARGET names one of targets.h.

#include "tests/fuzz/targets.h"

#include <nlohmann/json.hpp>

#include <random>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

namespace {

using nlohmann::json;

/// Most changes to bytes only break JSON's syntax, so this changes one value of the document instead.
void mutate(json& document, std::minstd_rand& random) {
    static const json awkward = json::parse(
        R"([null, true, "", "a", [], {}, [0], [[]], 0, 1, -1, 2, 0.5, 1e-30, 1e30, -1e30, 1e300, 255, 256, 65535, 65536,
            2147483647, -2147483648, 4294967295, 4294967296, 9223372036854775807, 18446744073709551615])");
    std::vector<json*> values{&document};
    for (std::size_t index = 0; index < values.size(); ++index) {
        for (json& child : *values[index]) {
            if (values[index]->is_structured())
                values.push_back(&child);
        }
    }
    json& value = *values[random() % values.size()];
    const auto anyOf = [&](json& parent) {
        return std::next(parent.begin(), static_cast<std::ptrdiff_t>(random() % parent.size()));
    };
    const auto choice = random() % 4;
    if (choice == 0 && value.is_structured() && !value.empty())
        value.erase(anyOf(value));
    else if (choice == 1 && value.is_array() && !value.empty())
        value.push_back(json(*anyOf(value)));
    else if (choice <= 1 && value.is_number_integer())
        value = static_cast<std::int64_t>(value.get<std::uint64_t>() + random() % 9 - 4);
    else
        value = choice == 2 ? json(*values[random() % values.size()]) : awkward[random() % awkward.size()];
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    posepress::fuzz::POSEPRESS_FUZZ_TARGET({data, size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maxSize,
                                               unsigned seed) {
    std::minstd_rand random(seed);
    json document =
        size > 0 && data[0] == '{' && random() % 8 != 0 ? json::parse(data, data + size, nullptr, false) : json();
    if (document.is_object()) {
        mutate(document, random);
        if (const std::string text = document.dump(); text.size() <= maxSize)
            return static_cast<std::size_t>(std::copy(text.begin(), text.end(), data) - data);
    }
    return LLVMFuzzerMutate(data, size, maxSize);
}
