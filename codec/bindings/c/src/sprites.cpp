#include "conversions.h"
#include "handles.h"

using namespace posepress;
using namespace posepress::c_api;

namespace {

using OpenSprites = Contents<ppk_sprites>;

static_assert(runtime::SpritePose::noFrame == PPK_NONE);

ppk_status checkSpritePose(const runtime::Sprites& sprites, const ppk_sprite_pose* pose) noexcept {
    return ifValid({checkPointer(pose)}, [&] {
        return firstFailure({pose->frame == PPK_NONE ? PPK_OK : checkIndex(pose->frame, sprites.frameCount()),
                             checkConstant(pose->flip, PPK_FLIP_XY)});
    });
}

runtime::SpritePose spritePoseOf(const ppk_sprite_pose& pose) noexcept {
    return {pose.frame, static_cast<runtime::SpriteFlip>(pose.flip)};
}

} // namespace

ppk_status ppk_sprites_open(ppk_sprites* sprites, const ppk_pack* pack) {
    return openChild(sprites, pack, [](OpenSprites& open, const Contents<ppk_pack>& source) {
        return statusOf(open.sprites.open(source.pack));
    });
}

ppk_status ppk_sprites_close(ppk_sprites* sprites) {
    return closeHandle(sprites);
}

ppk_status ppk_sprites_get_info(const ppk_sprites* sprites, ppk_sprites_info* info) {
    return with(sprites, [&](const OpenSprites& open) {
        return ifValid({checkPointer(info)}, [&] {
            info->alpha = storedValueOf(open.sprites.alpha());
            info->gutter_pixels = open.sprites.gutterPixels();
            info->page_count = open.sprites.pageCount();
            info->chunk_count = open.sprites.chunkCount();
            info->frame_count = open.sprites.frameCount();
            info->animation_count = open.sprites.animationCount();
            info->max_quad_count = open.sprites.maxQuadCount();
        });
    });
}

ppk_status ppk_sprites_get_page(const ppk_sprites* sprites, uint32_t index, ppk_sprite_page* page) {
    return with(sprites, [&](const OpenSprites& open) {
        return ifValid({checkIndex(index, open.sprites.pageCount()), checkPointer(page)}, [&] {
            const runtime::SpritePage found = open.sprites.page(index);
            *page = {textOf(found.fileName), found.width, found.height};
        });
    });
}

ppk_status ppk_sprites_get_chunk(const ppk_sprites* sprites, uint32_t index, ppk_sprite_chunk* chunk) {
    return with(sprites, [&](const OpenSprites& open) {
        return ifValid({checkIndex(index, open.sprites.chunkCount()), checkPointer(chunk)}, [&] {
            const runtime::SpriteChunk found = open.sprites.chunk(index);
            *chunk = {found.page, found.x, found.y, found.width, found.height};
        });
    });
}

ppk_status ppk_sprites_get_frame(const ppk_sprites* sprites, uint32_t index, ppk_sprite_frame* frame) {
    return with(sprites, [&](const OpenSprites& open) {
        return ifValid({checkIndex(index, open.sprites.frameCount()), checkPointer(frame)}, [&] {
            const runtime::SpriteFrame found = open.sprites.frame(index);
            *frame = {found.durationSeconds, textOf(found.name), found.width,    found.height,
                      found.pivotX,          found.pivotY,       found.quadCount};
        });
    });
}

ppk_status ppk_sprites_find_frame(const ppk_sprites* sprites, const char* name, uint32_t length, uint32_t* index) {
    return with(sprites, [&](const OpenSprites& open) {
        return findByName(name, length, index, [&](std::string_view text) { return open.sprites.findFrame(text); });
    });
}

ppk_status ppk_sprites_get_animation(const ppk_sprites* sprites, uint32_t index, ppk_sprite_animation* animation) {
    return with(sprites, [&](const OpenSprites& open) {
        return ifValid({checkIndex(index, open.sprites.animationCount()), checkPointer(animation)}, [&] {
            const runtime::SpriteAnimation found = open.sprites.animation(index);
            *animation = {found.durationSeconds, textOf(found.name), found.stepCount, storedValueOf(found.direction),
                          found.repeatCount};
        });
    });
}

ppk_status ppk_sprites_find_animation(const ppk_sprites* sprites, const char* name, uint32_t length, uint32_t* index) {
    return with(sprites, [&](const OpenSprites& open) {
        return findByName(name, length, index, [&](std::string_view text) { return open.sprites.findAnimation(text); });
    });
}

ppk_status ppk_sprites_frame_at(const ppk_sprites* sprites, uint32_t animation, double seconds, ppk_playback playback,
                                uint32_t* frame) {
    return with(sprites, [&](const OpenSprites& open) {
        return ifValid(
            {checkIndex(animation, open.sprites.animationCount()), checkTime(seconds, playback), checkPointer(frame)},
            [&] { *frame = open.sprites.frameAt(animation, seconds, playbackOf(playback)); });
    });
}

ppk_status ppk_sprites_step_at(const ppk_sprites* sprites, uint32_t animation, double seconds, ppk_playback playback,
                               uint32_t* step) {
    return with(sprites, [&](const OpenSprites& open) {
        return ifValid(
            {checkIndex(animation, open.sprites.animationCount()), checkTime(seconds, playback), checkPointer(step)},
            [&] { *step = open.sprites.stepAt(animation, seconds, playbackOf(playback)); });
    });
}

ppk_status ppk_sprites_frame_of_step(const ppk_sprites* sprites, uint32_t animation, uint32_t step, uint32_t* frame) {
    return with(sprites, [&](const OpenSprites& open) {
        const std::uint32_t found = open.sprites.frameOfStep(animation, step);
        return ifValid({checkThat(found != PPK_NONE, PPK_BAD_INDEX), checkPointer(frame)}, [&] { *frame = found; });
    });
}

ppk_status ppk_sprites_get_quads(const ppk_sprites* sprites, const ppk_sprite_pose* pose, ppk_sprite_quad* quads,
                                 uint32_t capacity, uint32_t* count) {
    return with(sprites, [&](const OpenSprites& open) {
        return ifValid({checkSpritePose(open.sprites, pose), checkArray(quads, capacity), checkPointer(count)}, [&] {
            *count = open.sprites.quads(spritePoseOf(*pose), inPlace(quads), capacity);
            return checkThat(*count <= capacity, PPK_TOO_SMALL);
        });
    });
}

ppk_status ppk_sprites_get_changes(const ppk_sprites* sprites, const ppk_sprite_pose* shown,
                                   const ppk_sprite_pose* next, ppk_sprite_quad* erase, ppk_sprite_quad* draw,
                                   uint32_t capacity, uint32_t* erase_count, uint32_t* draw_count) {
    return with(sprites, [&](const OpenSprites& open) {
        const ppk_status lists = firstFailure({checkArray(erase, capacity), checkArray(draw, capacity),
                                               checkPointer(erase_count), checkPointer(draw_count)});
        return ifValid({checkSpritePose(open.sprites, shown), checkSpritePose(open.sprites, next), lists}, [&] {
            const runtime::SpriteChanges changes = open.sprites.changes(spritePoseOf(*shown), spritePoseOf(*next),
                                                                        inPlace(erase), inPlace(draw), capacity);
            *erase_count = changes.eraseCount;
            *draw_count = changes.drawCount;
            return checkThat(changes.eraseCount <= capacity && changes.drawCount <= capacity, PPK_TOO_SMALL);
        });
    });
}
