#include "codec/pipeline/common/result_cache.h"

#include <algorithm>
#include <vector>

namespace posepress {

ResultCache::Entry* ResultCache::use(const Digest& content, const Matcher& matches) {
    const auto [first, last] = entries_.equal_range(content);
    const auto found = std::find_if(first, last, [&](const auto& entry) { return matches(entry.second.key); });
    if (found == last)
        return nullptr;
    found->second.lastUse = ++useCount_;
    return &found->second;
}

std::shared_ptr<const void> ResultCache::findAny(const Digest& content, const Matcher& matches) {
    const std::scoped_lock lock(mutex_);
    const Entry* entry = use(content, matches);
    return entry != nullptr ? entry->made.value : nullptr;
}

std::shared_ptr<const void> ResultCache::getAny(const Digest& content, std::any key, const Matcher& matches,
                                                const Work& work, const std::function<Made()>& make) {
    constexpr std::chrono::milliseconds cancelInterval{20};
    std::unique_lock lock(mutex_);
    while (const Entry* entry = use(content, matches)) {
        if (entry->made.value)
            return entry->made.value;
        work.throwIfCancelled();
        settled_.wait_for(lock, cancelInterval);
    }
    const auto entry = entries_.emplace(content, Entry{std::move(key)});
    lock.unlock();
    Made made;
    try {
        made = make();
    } catch (...) {
        // One of those who wait takes it over.
        lock.lock();
        entries_.erase(entry);
        settled_.notify_all();
        throw;
    }
    lock.lock();
    entry->second.made = made;
    entry->second.lastUse = ++useCount_;
    heldBytes_ += made.bytes;
    ++madeCount_;
    trim();
    settled_.notify_all();
    return made.value;
}

void ResultCache::trim() {
    if (heldBytes_ <= capacityBytes_)
        return;
    std::vector<Entries::iterator> byUse;
    for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
        if (entry->second.made.value)
            byUse.push_back(entry);
    }
    std::ranges::sort(byUse, {}, [](Entries::iterator entry) { return entry->second.lastUse; });
    // Well below the capacity, so that sorting is rare. The newest stays, however large.
    for (std::size_t i = 0; i + 1 < byUse.size() && heldBytes_ > capacityBytes_ / 4 * 3; ++i) {
        heldBytes_ -= byUse[i]->second.made.bytes;
        entries_.erase(byUse[i]);
    }
}

} // namespace posepress
