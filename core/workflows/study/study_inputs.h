#pragma once

#include "core/workflows/project/input.h"
#include "core/workflows/study/study.h"

namespace swarmseg {

/// With the photos in and below each folder among its inputs in place of that folder, or the tables in it if
/// there are no photos. `truths` are pictures and folders of them: "12.png" and "12_3.png" belong to
/// "12.jpg". Throws a `Failure` that names the file and the cause.
Study withInputsListed(Study study, const std::vector<Path>& truths);

/// With its truths.
std::shared_ptr<const Input> openStudyInput(const Study& study, std::size_t input,
                                            const std::stop_token& cancel = {});

} // namespace swarmseg
