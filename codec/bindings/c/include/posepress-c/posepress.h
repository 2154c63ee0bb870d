/// The whole C API of the Posepress runtime. base.h has the rules that hold for every call.
#pragma once

#include "base.h"
#include "clip.h"
#include "ik.h"
#include "layers.h"
#include "motion_database.h"
#include "pack.h"
#include "rig.h"
#include "rig_drawing.h"
#include "rig_events.h"
#include "skinning.h"
#include "sprites.h"
