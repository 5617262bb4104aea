#pragma once

#include "core/engine/classes/legend.h"
#include "core/engine/render/scene.h"
#include "core/formats/files/output_file.h"

#include <stop_token>
#include <string>
#include <vector>

namespace swarmseg {

enum class ClassPicture { Mask, CutOut, Separation };

/// Its id and its name, as part of a file name: "2-leaf".
std::string slugOfClass(const ShownClass& shown);

/// A PNG for each class that is not left out, such as "2-leaf-mask.png", in place of those written there
/// before. `write` makes one.
void writeClassPictures(const Path& folder, ClassPicture kind, const Legend& legend,
                        const std::vector<Path>& inputs,
                        const std::function<void(const Path& file, ClassId id)>& write);
/// As `writeClassPictures`, for masks or for cut-outs with a hard edge.
void writeClassPictures(const Path& folder, ClassPicture kind, const Legend& legend,
                        const std::vector<Path>& inputs, const Scene& scene, const std::stop_token& cancel);
/// See `separationOf`.
void writeSeparation(const Path& file, const Scene& scene, ClassId ink, int overlap,
                     const std::stop_token& cancel = {});
/// A PNG that is white in those classes of the scene, and black elsewhere.
void writeClassMask(const Path& file, const Scene& scene, const std::vector<ClassId>& ids,
                    const std::stop_token& cancel = {});

} // namespace swarmseg
