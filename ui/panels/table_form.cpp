#include "ui/panels/table_form.h"

#include "core/workflows/project/table_input.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>

namespace swarmseg {

TableForm::TableForm(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), editor_(document)
{
    auto* column = new QComboBox;
    column->setObjectName("class-column");
    column->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* standardize = new QCheckBox(tr("Standardise columns"));
    standardize->setObjectName("standardize");
    standardize->setToolTip(plainToolTip(
        tr("Scale each column to a standard deviation of 1, so that its unit does not matter.")));
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->addRow(tr("Class column"), column);
    form->addRow(standardize);

    const auto display = [=, this] {
        if (const TableInput* input = document_.input() != nullptr ? document_.input()->asTable() : nullptr) {
            const TableData* table = &input->data();
            column->clear();
            column->addItem(TableOptions::noClassColumn);
            std::ranges::for_each(table->table().columns,
                                  [&](const std::string& name) { column->addItem(toQString(name)); });
            column->setCurrentIndex(table->truth() ? column->findText(toQString(table->table().classColumn))
                                                   : 0);
            standardize->setChecked(input->options().standardize);
        }
    };
    const auto reopen = [=, this] {
        const TableOptions options{column->currentText().toStdString(), standardize->isChecked()};
        editor_.editSubject(tr("read the table otherwise"), [options](Project& project) {
            std::get<ProjectTable>(project.subject).options = options;
        });
    };
    connect(&document_, &Document::changed, this, display);
    connect(&document_, &Document::failed, this, display);
    connect(column, &QComboBox::activated, this, reopen);
    connect(standardize, &QCheckBox::clicked, this, reopen);
}

} // namespace swarmseg
