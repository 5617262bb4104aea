#pragma once

#include "core/engine/image/image_facts.h"

#include <QString>
#include <functional>
#include <string>

namespace swarmseg::test {

/// A TIFF to be written by libtiff, in any layout.
struct TiffFixture {
    int width = 300;
    int height = 270;
    int samples = 1;
    int pages = 1;
    int bits = 16;
    char format = 'u'; ///< Or 'i', or 'f'.
    bool isRgb = false;
    bool separatePlanes = false;
    int tileSide = 0; ///< 0 for strips.
    int orientation = 1;
    std::string description = {};
    double resolution = 0;
    Georeference georeference = {};

    /// `value` is given the page or else the sample, whichever there are several of.
    void write(const QString& file, const std::function<double(int band, int x, int y)>& value) const;
};

QString instrumentFile(const QString& name);

} // namespace swarmseg::test
