#include "core/engine/image/image_facts.h"

#include "core/engine/base/text.h"

namespace swarmseg {

std::string ImageFacts::notice() const
{
    std::vector<std::string> sentences = notes;
    if (pageCount > 1) {
        sentences.insert(sentences.begin(),
                         "This is " + pageWord + " " + std::to_string(page + 1) + " of " +
                             std::to_string(pageCount) +
                             (pageCount == 2 ? "; the other is"
                                             : "; the other " + std::to_string(pageCount - 1) + " are") +
                             " left unread.");
    }
    return join(sentences, " ");
}

} // namespace swarmseg
