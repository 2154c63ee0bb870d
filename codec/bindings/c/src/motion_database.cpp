#include "conversions.h"
#include "handles.h"

using namespace posepress;
using namespace posepress::c_api;

namespace {

using OpenDatabase = Contents<ppk_database>;
using OpenMotion = Contents<ppk_motion>;
using OpenCache = Contents<ppk_motion_cache>;

} // namespace

ppk_status ppk_database_open(ppk_database* database, const ppk_pack* pack) {
    return openChild(database, pack, [](OpenDatabase& open, const Contents<ppk_pack>& source) {
        return statusOf(open.database.open(source.pack));
    });
}

ppk_status ppk_database_close(ppk_database* database) {
    return closeHandle(database);
}

ppk_status ppk_database_get_info(const ppk_database* database, ppk_database_info* info) {
    return with(database, [&](const OpenDatabase& open) {
        return ifValid({checkPointer(info)}, [&] {
            *info = {open.database.cacheSizeBytes(), open.database.motionCount(), open.database.contactCount()};
        });
    });
}

ppk_status ppk_database_get_motion_name(const ppk_database* database, uint32_t index, ppk_text* name) {
    return with(database, [&](const OpenDatabase& open) {
        return ifValid({checkIndex(index, open.database.motionCount()), checkPointer(name)},
                       [&] { *name = textOf(open.database.motionName(index)); });
    });
}

ppk_status ppk_database_find_motion(const ppk_database* database, const char* name, uint32_t length, uint32_t* index) {
    return with(database, [&](const OpenDatabase& open) {
        return findByName(name, length, index, [&](std::string_view text) { return open.database.findMotion(text); });
    });
}

ppk_status ppk_database_get_contact_bone(const ppk_database* database, uint32_t contact, uint32_t* bone) {
    return with(database, [&](const OpenDatabase& open) {
        return ifValid({checkIndex(contact, open.database.contactCount()), checkPointer(bone)},
                       [&] { *bone = open.database.contactBone(contact); });
    });
}

// The runtime's cache knows motions by their address. Tying it to one database keeps it from outliving their bytes.
ppk_status ppk_motion_cache_open(ppk_motion_cache* cache, const ppk_database* database,
                                 const ppk_allocator* allocator) {
    return openChild(cache, database, [&](OpenCache& open, const OpenDatabase& source) {
        return ifValid({checkAllocator(allocator)}, [&] {
            const std::size_t sizeBytes = source.database.cacheSizeBytes();
            open.memory = runtime::detail::Blocks(allocatorOf(allocator));
            void* memory = open.memory.add(sizeBytes);
            open.cache = {memory, sizeBytes};
            open.database = &source.database;
            return checkThat(memory != nullptr, PPK_OUT_OF_MEMORY);
        });
    });
}

ppk_status ppk_motion_cache_close(ppk_motion_cache* cache) {
    return closeHandle(cache);
}

ppk_status ppk_motion_open(ppk_motion* motion, const ppk_database* database, uint32_t index) {
    return openChild(motion, database, [&](OpenMotion& open, const OpenDatabase& source) {
        open.database = &source.database;
        return statusOf(source.database.openMotion(index, open.motion));
    });
}

ppk_status ppk_motion_close(ppk_motion* motion) {
    return closeHandle(motion);
}

ppk_status ppk_motion_get_info(const ppk_motion* motion, ppk_motion_info* info) {
    return with(motion, [&](const OpenMotion& open) {
        return ifValid({checkPointer(info)}, [&] {
            *info = {open.motion.durationSeconds(), open.motion.boneCount(),       open.motion.restPoseIndex(),
                     open.motion.frameCount(),      open.motion.framesPerSecond(), open.motion.plantCount()};
        });
    });
}

ppk_status ppk_motion_locate(const ppk_motion* motion, double seconds, ppk_playback playback, ppk_playhead* playhead) {
    return with(motion, [&](const OpenMotion& open) {
        return ifValid({checkTime(seconds, playback), checkPointer(playhead)},
                       [&] { *playhead = toC<ppk_playhead>(open.motion.locate(seconds, playbackOf(playback))); });
    });
}

ppk_status ppk_motion_sample_pose(const ppk_motion* motion, const ppk_playhead* playhead, ppk_motion_cache* cache,
                                  uint32_t skipped_steps, ppk_transform* local, uint32_t capacity) {
    return ifValid({checkHandle(motion), checkHandle(cache)}, [&] {
        const OpenMotion& open = contentsOf(motion);
        OpenCache& kept = contentsOf(cache);
        const ppk_status status =
            firstFailure({checkPointer(playhead), checkThat(kept.database == open.database, PPK_MISMATCH),
                          checkConstant(skipped_steps, PPK_SKIP_WINDOW_MERGING | PPK_SKIP_FOOT_PLANTING),
                          checkRoom(local, capacity, open.motion.boneCount())});
        if (status != PPK_OK)
            return status;
        const runtime::Finishing finishing{(skipped_steps & PPK_SKIP_WINDOW_MERGING) == 0,
                                           (skipped_steps & PPK_SKIP_FOOT_PLANTING) == 0};
        return checkThat(open.motion.samplePose(toRuntime(*playhead), kept.cache, inPlace(local), finishing),
                         PPK_TOO_SMALL);
    });
}

ppk_status ppk_motion_is_planted(const ppk_motion* motion, const ppk_playhead* playhead, uint32_t contact,
                                 uint32_t* planted) {
    return with(motion, [&](const OpenMotion& open) {
        return ifValid(
            {checkPointer(playhead), checkIndex(contact, open.database->contactCount()), checkPointer(planted)},
            [&] { *planted = open.motion.isPlanted(toRuntime(*playhead), contact) ? 1 : 0; });
    });
}

ppk_status ppk_motion_get_plant(const ppk_motion* motion, uint32_t index, ppk_plant* plant) {
    return with(motion, [&](const OpenMotion& open) {
        return ifValid({checkIndex(index, open.motion.plantCount()), checkPointer(plant)}, [&] {
            const runtime::Plant found = open.motion.plant(index);
            *plant = {found.frames.first, found.frames.last, found.contact};
        });
    });
}
