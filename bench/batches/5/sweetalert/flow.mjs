const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'SweetAlert2 6 to 11: return a parcel',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', ...same('#return') },
    { do: 'click', ...same('.swal2-close') },
    { do: 'fill', ...same('.swal2-input'), value: 'AB-771' },
    { do: 'click', ...same('.swal2-confirm') },
    { do: 'select', ...same('.swal2-select'), value: 'Damaged' },
    { do: 'click', ...same('.swal2-confirm') },
    { do: 'click', ...same('.swal2-radio [value=Voucher]') },
    { do: 'click', ...same('.swal2-confirm') },
    { do: 'click', ...same('.swal2-checkbox input') },
    { do: 'click', ...same('.swal2-confirm') },
    { do: 'fill', ...same('.swal2-textarea'), value: 'Box was wet' },
    { do: 'click', ...same('.swal2-confirm') },
    { do: 'click', ...same('.swal2-cancel') },
  ],
  outcome: same(`document.querySelector('output').value === 'AB-771,Damaged,Voucher,1,Box was wet,'`),
};
