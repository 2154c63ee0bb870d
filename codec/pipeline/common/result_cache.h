#pragma once

#include "codec/core/digest.h"
#include "codec/core/work.h"

#include <any>
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>

namespace posepress {

/// Results by the content and the settings that they were made from. When it is full, those that have gone unused for
/// longest leave. Any number of threads may use it.
class ResultCache {
public:
    static constexpr std::size_t defaultCapacityBytes = std::size_t{512} << 20U;

    explicit ResultCache(std::size_t capacityBytes = defaultCapacityBytes) : capacityBytes_(capacityBytes) {}

    /// Null if it is not there. It never waits.
    template <typename Value, typename Settings>
    [[nodiscard]] std::shared_ptr<const Value> find(const Digest& content, const Settings& settings) {
        return std::static_pointer_cast<const Value>(findAny(content, matcher<Value>(settings)));
    }

    /// Calls `make` only if the result is neither there nor being made by another thread. A failure is not kept.
    template <typename Value, typename Settings, typename Make, typename Measure>
    [[nodiscard]] std::shared_ptr<const Value> get(const Digest& content, const Settings& settings, const Work& work,
                                                   const Make& make, const Measure& memoryBytes) {
        const auto makeAny = [&] {
            const auto value = std::make_shared<const Value>(make());
            return Made{value, memoryBytes(*value)};
        };
        return std::static_pointer_cast<const Value>(
            getAny(content, Key<Value, Settings>{settings}, matcher<Value>(settings), work, makeAny));
    }

    /// How many results it has had made.
    [[nodiscard]] std::size_t madeCount() const { return madeCount_; }

private:
    template <typename Value, typename Settings>
    struct Key {
        Settings settings;
    };
    struct Made {
        /// Null while it is being made.
        std::shared_ptr<const void> value;
        std::size_t bytes = 0;
    };
    struct Entry {
        std::any key;
        Made made = {};
        std::uint64_t lastUse = 0;
    };
    using Entries = std::multimap<Digest, Entry>;
    using Matcher = std::function<bool(const std::any&)>;

    template <typename Value, typename Settings>
    static Matcher matcher(const Settings& settings) {
        return [&settings](const std::any& key) {
            const auto* typed = std::any_cast<Key<Value, Settings>>(&key);
            return typed != nullptr && typed->settings == settings;
        };
    }
    [[nodiscard]] Entry* use(const Digest& content, const Matcher& matches);
    [[nodiscard]] std::shared_ptr<const void> findAny(const Digest& content, const Matcher& matches);
    [[nodiscard]] std::shared_ptr<const void> getAny(const Digest& content, std::any key, const Matcher& matches,
                                                     const Work& work, const std::function<Made()>& make);
    void trim();

    std::size_t capacityBytes_;
    std::size_t heldBytes_ = 0;
    std::uint64_t useCount_ = 0;
    std::atomic<std::size_t> madeCount_ = 0;
    Entries entries_;
    std::mutex mutex_;
    std::condition_variable settled_;
};

} // namespace posepress
