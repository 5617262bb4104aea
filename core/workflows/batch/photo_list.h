#pragma once

#include "core/formats/files/file_names.h"

#include <string>
#include <vector>

namespace swarmseg {

/// Something in a folder of photos that is not measured.
struct SkippedFile {
    enum class Reason { NotAPhoto, Hidden, OwnPicture, MaskOrTruth, RepeatedFolder };

    Path file;
    Reason reason;

    /// "not a photo"
    std::string why() const;
};

struct PhotoList {
    std::vector<Path> photos;
    std::vector<SkippedFile> skipped;
};

/// The files named, and the photos in and below the folders named; each once, as it was spelled. All else in
/// those folders is listed as skipped, apart from the results of a batch. `marks` are masks and truths that
/// may lie among the photos.
PhotoList listPhotos(const std::vector<Path>& inputs, const std::vector<Path>& marks = {});

/// Likewise, but it is no failure if there are none.
PhotoList findPhotos(const std::vector<Path>& inputs, const std::vector<Path>& marks = {});

/// The pictures in and below a folder of strokes or truths. Labels that SwarmSeg wrote are among them.
std::vector<Path> listMarkPictures(const Path& folder);

/// A line for each reason, with the names.
std::string noticeOf(const std::vector<SkippedFile>& skipped);

/// The deepest that holds them all, as an absolute path.
Path commonFolder(const std::vector<Path>& photos);

/// For each photo a different name: its path below the folder that holds them all, with ".png" added.
std::vector<Path> labelNames(const std::vector<Path>& photos);

} // namespace swarmseg
