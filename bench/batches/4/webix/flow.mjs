const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'Webix 5 to 11: rent a bike',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', ...same('.webix_pager_item:text-is("2")') },
    { do: 'click', ...same('.webix_cell:text-is("Tandem")') },
    { do: 'fill', ...same('[view_id=rider] input'), value: 'Ines' },
    { do: 'click', ...same('[view_id=shop] .webix_input_icon') },
    { do: 'click', ...same('.webix_list_item:text-is("Harbour")') },
    { do: 'click', ...same('.webix_inp_counter_next') },
    { do: 'click', ...same('[view_id=day] .webix_input_icon') },
    { do: 'click', ...same('.webix_cal_next_button') },
    { do: 'click', ...same('.webix_cal_day_inner:text-is("19")') },
    { do: 'click', ...same('[view_id=helmet] button') },
    { do: 'click', ...same('button:text-is("Large")') },
    { do: 'click', ...same('button:text-is("Rent")') },
    { do: 'click', ...same('.webix_popup_button.confirm') },
  ],
  outcome: same(`document.querySelector('output').value === 'Tandem,Ines,Harbour,2,2024-06-19,1,Large'`),
};
