/// Sprite frames as lists of textured rectangles.
#pragma once

#include "pack.h"

typedef struct ppk_sprites {
    uint64_t opaque[PPK_HANDLE_WORDS];
} ppk_sprites;

/// How the pages hold colour. Bled is straight, with the colour of visible pixels in transparent ones beside them.
typedef uint32_t ppk_alpha;
enum { PPK_ALPHA_STRAIGHT = 0, PPK_ALPHA_BLED = 1, PPK_ALPHA_PREMULTIPLIED = 2 };

typedef uint32_t ppk_direction;
enum { PPK_FORWARD = 0, PPK_REVERSE = 1, PPK_PING_PONG = 2, PPK_PING_PONG_REVERSE = 3 };

/// Mirrors a frame about its pivot.
typedef uint32_t ppk_flip;
enum { PPK_FLIP_NONE = 0, PPK_FLIP_X = 1, PPK_FLIP_Y = 2, PPK_FLIP_XY = 3 };

typedef struct ppk_sprites_info {
    ppk_alpha alpha;
    /// Of true neighbours around each chunk. Bilinear filtering needs one.
    uint32_t gutter_pixels;
    uint32_t page_count;
    uint32_t chunk_count;
    uint32_t frame_count;
    uint32_t animation_count;
    /// Room enough for any list of quads.
    uint32_t max_quad_count;
} ppk_sprites_info;

/// One texture of the atlas: a PNG or KTX2 file beside the pack, which you load.
typedef struct ppk_sprite_page {
    ppk_text file_name;
    uint32_t width, height;
} ppk_sprite_page;

/// A rectangle of a page in pixels, without its gutter.
typedef struct ppk_sprite_chunk {
    uint32_t page;
    uint32_t x, y, width, height;
} ppk_sprite_chunk;

typedef struct ppk_sprite_frame {
    double duration_seconds;
    ppk_text name;
    uint32_t width, height;
    /// In pixels from the frame's top left corner.
    float pivot_x, pivot_y;
    uint32_t quad_count;
} ppk_sprite_frame;

typedef struct ppk_sprite_animation {
    double duration_seconds;
    ppk_text name;
    /// The frames shown in one pass. The direction is already applied to them.
    uint32_t step_count;
    ppk_direction direction;
    /// How often the artist's file says to play it; zero for no limit.
    uint32_t repeat_count;
} ppk_sprite_animation;

/// What a sprite shows. A frame of PPK_NONE is nothing, as before its first.
typedef struct ppk_sprite_pose {
    uint32_t frame;
    ppk_flip flip;
} ppk_sprite_pose;

typedef struct ppk_sprite_quad {
    /// In pixels from the frame's pivot, with y down.
    float left, top, right, bottom;
    /// At those four edges, from 0 to 1 across the page and from its top row. Mirroring swaps them.
    float u_left, v_top, u_right, v_bottom;
    uint32_t page;
    uint32_t chunk;
} ppk_sprite_quad;

PPK_API ppk_status ppk_sprites_open(ppk_sprites* sprites, const ppk_pack* pack);
PPK_API ppk_status ppk_sprites_close(ppk_sprites* sprites);

PPK_API ppk_status ppk_sprites_get_info(const ppk_sprites* sprites, ppk_sprites_info* info);
PPK_API ppk_status ppk_sprites_get_page(const ppk_sprites* sprites, uint32_t index, ppk_sprite_page* page);
PPK_API ppk_status ppk_sprites_get_chunk(const ppk_sprites* sprites, uint32_t index, ppk_sprite_chunk* chunk);
PPK_API ppk_status ppk_sprites_get_frame(const ppk_sprites* sprites, uint32_t index, ppk_sprite_frame* frame);
PPK_API ppk_status ppk_sprites_find_frame(const ppk_sprites* sprites, const char* name, uint32_t length,
                                          uint32_t* index);
PPK_API ppk_status ppk_sprites_get_animation(const ppk_sprites* sprites, uint32_t index,
                                             ppk_sprite_animation* animation);
PPK_API ppk_status ppk_sprites_find_animation(const ppk_sprites* sprites, const char* name, uint32_t length,
                                              uint32_t* index);

PPK_API ppk_status ppk_sprites_frame_at(const ppk_sprites* sprites, uint32_t animation, double seconds,
                                        ppk_playback playback, uint32_t* frame);
PPK_API ppk_status ppk_sprites_step_at(const ppk_sprites* sprites, uint32_t animation, double seconds,
                                       ppk_playback playback, uint32_t* step);
PPK_API ppk_status ppk_sprites_frame_of_step(const ppk_sprites* sprites, uint32_t animation, uint32_t step,
                                             uint32_t* frame);

/// Sets `count` to the number of quads in the pose. If they do not all fit, it writes those that do and gives
/// PPK_TOO_SMALL.
PPK_API ppk_status ppk_sprites_get_quads(const ppk_sprites* sprites, const ppk_sprite_pose* pose,
                                         ppk_sprite_quad* quads, uint32_t capacity, uint32_t* count);
/// Turns one pose into another, for a game that keeps what it has drawn: clear the rectangles in `erase`, then draw
/// those in `draw`. Each list has room for `capacity`, and is filled and counted as above.
PPK_API ppk_status ppk_sprites_get_changes(const ppk_sprites* sprites, const ppk_sprite_pose* shown,
                                           const ppk_sprite_pose* next, ppk_sprite_quad* erase, ppk_sprite_quad* draw,
                                           uint32_t capacity, uint32_t* erase_count, uint32_t* draw_count);
